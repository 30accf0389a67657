// /// wiremark
// wire_format = "json"
// logical_types = true
// threads = "shared"
// offers = ["peek", "stream"]
// version = "1.15.2"
// dependencies = ["com.squareup.moshi:moshi:$version"]
// note = "it reflects on Java classes, and writes their keys in alphabetical order"
//
// [keys]
// # To @Json, a lone NUL means "use the field's name".
// pattern = '(?s)(?!\x00\Z).*'
// bare = ["root", "mixed"]
//
// [types]
// imports = ["com.squareup.moshi.Json"]
// field = "@Json(name = $key)"
// omitted_field = "@Omitted"
// symbol = "@Json(name = $key)"
// spelled_field = "@Json(name = $key) @Spelled($writer.class)$when_absent"
// when_absent.omitted = " @Omitted"
// spelled_writer = """
// public class $name implements java.util.function.UnaryOperator<Object> {
//   public Object apply(Object value) {
//     return $spelling.printed(value);
//   }
// }
// """
// helpers.Omitted = """
// @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
// @com.squareup.moshi.JsonQualifier
// public @interface Omitted {}
// """
// helpers.Spelled = """
// @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
// @com.squareup.moshi.JsonQualifier
// public @interface Spelled {
//   Class<? extends java.util.function.UnaryOperator<Object>> value();
// }
// """
// ///
import com.squareup.moshi.JsonAdapter;
import com.squareup.moshi.JsonReader;
import com.squareup.moshi.JsonWriter;
import com.squareup.moshi.Moshi;
import com.squareup.moshi.Types;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import okio.Buffer;
import okio.BufferedSink;
import okio.Okio;
import plain.Last;
import plain.Omitted;
import plain.Plain;
import plain.Root;
import plain.Spelled;
import wiremark.Codec;
import wiremark.Mixed;
import wiremark.Peek;
import wiremark.Streams;
import wiremark.TimeSpelling;

class Adapter implements Codec, Peek, Streams {
  private final JsonAdapter<Object> writer;
  private final JsonAdapter<Object> reader;
  private final JsonAdapter<Last> lastReader;

  Adapter() {
    Function<String, Instant> parseTime =
        Plain.NEEDS_TIME_PARSER ? TimeSpelling::parseAny : Instant::parse;
    var base64 = asText(Base64.getEncoder()::encodeToString, Base64.getDecoder()::decode);
    Moshi.Builder builder =
        new Moshi.Builder()
            // Moshi writes bytes as an array of numbers, and has no form for the others.
            .add(byte[].class, base64)
            .add(Instant.class, asText(Instant::toString, parseTime))
            .add(LocalDate.class, asText(LocalDate::toString, LocalDate::parse))
            .add(UUID.class, asText(UUID::toString, UUID::fromString))
            .add(BigInteger.class, of(JsonWriter::value, in -> new BigInteger(in.nextString())))
            .add(BigDecimal.class, of(Adapter::writePlain, in -> new BigDecimal(in.nextString())))
            .add(Adapter::omitted)
            .add(Adapter::spelled);
    if (Plain.HAS_MIXED_VALUES) {
      builder.add(Adapter::mixed);
    }
    Moshi moshi = builder.build();
    // Otherwise Moshi leaves out every null, also in a map.
    JsonAdapter<Object> usual = moshi.adapter(Plain.WRITTEN_TYPE);
    writer = Plain.WRITES_NULLS ? usual.serializeNulls() : usual;
    reader = moshi.adapter(Plain.BARE_TYPE);
    lastReader = moshi.adapter(Last.class);
  }

  // A Buffer takes its memory from Okio's pool, and gives it back as it is read.
  public byte[] encode(Root value) throws IOException {
    Buffer buffer = new Buffer();
    writer.toJson(buffer, Plain.written(value));
    return buffer.readByteArray();
  }

  public Root decode(byte[] data) throws IOException {
    return Plain.wrap(reader.fromJson(new Buffer().write(data)));
  }

  public Object peek(byte[] data) throws IOException {
    return lastReader.fromJson(new Buffer().write(data));
  }

  public void encodeStream(Root value, OutputStream out) throws IOException {
    BufferedSink sink = Okio.buffer(Okio.sink(out));
    writer.toJson(sink, Plain.written(value));
    sink.flush();
  }

  public Root decodeStream(InputStream in) throws IOException {
    return Plain.wrap(reader.fromJson(Okio.buffer(Okio.source(in))));
  }

  private interface Write<T> {
    void to(JsonWriter out, T value) throws IOException;
  }

  private interface Read<T> {
    T from(JsonReader in) throws IOException;
  }

  private static <T> JsonAdapter<T> of(Write<T> write, Read<T> read) {
    return new JsonAdapter<T>() {
      public void toJson(JsonWriter out, T value) throws IOException {
        write.to(out, value);
      }

      public T fromJson(JsonReader in) throws IOException {
        return read.from(in);
      }
    }.nullSafe();
  }

  private static <T> JsonAdapter<T> asText(Function<T, String> print, Function<String, T> parse) {
    return of((out, value) -> out.value(print.apply(value)), in -> parse.apply(in.nextString()));
  }

  /** As a Number, a small decimal would have an exponent. */
  private static void writePlain(JsonWriter out, BigDecimal value) throws IOException {
    try (BufferedSink sink = out.valueSink()) {
      sink.writeUtf8(value.toPlainString());
    }
  }

  /** Moshi writes nulls everywhere or nowhere; this leaves out those of one field. */
  private static JsonAdapter<?> omitted(Type type, Set<? extends Annotation> marks, Moshi moshi) {
    var others = Types.nextAnnotations(marks, Omitted.class);
    if (others == null) {
      return null;
    }
    JsonAdapter<Object> usual = moshi.adapter(type, others);
    if (!Plain.WRITES_NULLS) {
      return usual;
    }
    return new JsonAdapter<Object>() {
      public void toJson(JsonWriter out, Object value) throws IOException {
        out.setSerializeNulls(value != null);
        usual.toJson(out, value);
        out.setSerializeNulls(true);
      }

      public Object fromJson(JsonReader in) throws IOException {
        return usual.fromJson(in);
      }
    };
  }

  private static JsonAdapter<?> spelled(Type type, Set<? extends Annotation> marks, Moshi moshi) {
    if (marks.isEmpty() || !(marks.iterator().next() instanceof Spelled mark)) {
      return null;
    }
    UnaryOperator<Object> printer;
    try {
      printer = mark.value().getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    Type printed = type instanceof Class ? String.class : Object.class;
    JsonAdapter<Object> text = moshi.adapter(printed);
    JsonAdapter<Object> usual = moshi.adapter(type);
    return of((out, value) -> text.toJson(out, printer.apply(value)), usual::fromJson);
  }

  private static JsonAdapter<?> mixed(Type type, Set<? extends Annotation> marks, Moshi moshi) {
    if (!Mixed.class.isAssignableFrom(Types.getRawType(type))) {
      return null;
    }
    Mixed model = Mixed.blankOf(Types.getRawType(type));
    Map<Mixed.Kind, JsonAdapter<Object>> writers = model.writers(moshi::adapter);
    Map<Mixed.Kind, JsonAdapter<Object>> readers = model.alternatives(moshi::adapter);
    return Adapter.<Mixed>of(
        (out, value) -> writers.get(value.kind()).toJson(out, value.written()),
        in -> {
          Mixed.Kind kind =
              switch (in.peek()) {
                case BOOLEAN -> Mixed.Kind.BOOL;
                case STRING -> Mixed.Kind.STRING;
                case BEGIN_ARRAY -> Mixed.Kind.LIST;
                case BEGIN_OBJECT -> Mixed.Kind.OBJECT;
                default -> Mixed.Kind.NUMBER;
              };
          return model.holding(kind, readers.get(kind).fromJson(in));
        });
  }
}
