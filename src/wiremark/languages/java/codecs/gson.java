// /// wiremark
// wire_format = "json"
// logical_types = true
// offers = ["peek", "stream"]
// version = "2.15.0"
// dependencies = ["com.google.code.gson:gson:$version"]
// threads = "shared"
// keys.bare = ["root", "mixed"]
//
// [types]
// imports = [
//   "com.google.gson.TypeAdapterFactory",
//   "com.google.gson.annotations.JsonAdapter",
//   "com.google.gson.annotations.SerializedName",
// ]
// field = "@SerializedName($key)"
// # The instance creator below supplies the factory.
// omitted_field = "@JsonAdapter(value = TypeAdapterFactory.class, nullSafe = false)"
// symbol = "@SerializedName($key)"
// spelled_field = "@SerializedName($key) @JsonAdapter(value = $writer.class, nullSafe = false)"
// spelled_writer = """
// import com.google.gson.*;
// import com.google.gson.reflect.TypeToken;
// import com.google.gson.stream.*;
// import java.io.IOException;
//
// public class $name implements TypeAdapterFactory {
//   public <T> TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
//     TypeAdapter<T> usual = gson.getAdapter(type);
//     TypeAdapter<Object> any = gson.getAdapter(Object.class);
//     return new TypeAdapter<T>() {
//       public void write(JsonWriter out, T value) throws IOException {
//         Object printed = $spelling.printed(value);
//         if (printed instanceof String text) out.value(text);
//         else if (printed == null && $omitted) {
//           out.setSerializeNulls(false);
//           out.nullValue().setSerializeNulls(gson.serializeNulls());
//         } else any.write(out, printed);
//       }
//
//       public T read(JsonReader in) throws IOException {
//         return usual.read(in);
//       }
//     };
//   }
// }
// """
// ///
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.InstanceCreator;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.Map;
import java.util.function.Function;
import plain.Last;
import plain.Plain;
import plain.Root;
import wiremark.Codec;
import wiremark.Mixed;
import wiremark.Peek;
import wiremark.Streams;
import wiremark.TimeSpelling;

class Adapter implements Codec, Peek, Streams {
  private final Gson gson;

  Adapter() {
    InstanceCreator<TypeAdapterFactory> omitNull = type -> Adapter::omittingNull;
    Function<String, Instant> parseTime =
        Plain.NEEDS_TIME_PARSER ? TimeSpelling::parseAny : Instant::parse;
    GsonBuilder builder =
        new GsonBuilder()
            // Gson's own forms for these are an array of numbers and objects of numbers.
            .registerTypeAdapter(
                byte[].class,
                asText(Base64.getEncoder()::encodeToString, Base64.getDecoder()::decode))
            .registerTypeAdapter(Instant.class, asText(Instant::toString, parseTime))
            .registerTypeAdapter(LocalDate.class, asText(LocalDate::toString, LocalDate::parse))
            .registerTypeAdapter(BigDecimal.class, new PlainNumber().nullSafe())
            .registerTypeAdapter(TypeAdapterFactory.class, omitNull);
    if (Plain.HAS_MIXED_VALUES) {
      builder.registerTypeAdapterFactory(Adapter::mixedValues);
    }
    if (Plain.HAS_OPEN_ENUMS) {
      builder.registerTypeAdapterFactory(new OpenEnums());
    }
    // Otherwise Gson leaves out every null, also in a map.
    gson = (Plain.WRITES_NULLS ? builder.serializeNulls() : builder).create();
  }

  // A String and then UTF-8 is quicker than a Writer over bytes.
  public byte[] encode(Root value) {
    return gson.toJson(Plain.written(value), Plain.WRITTEN_TYPE).getBytes(StandardCharsets.UTF_8);
  }

  public Root decode(byte[] data) {
    return Plain.wrap(gson.fromJson(new String(data, StandardCharsets.UTF_8), Plain.BARE_TYPE));
  }

  public Object peek(byte[] data) {
    return gson.fromJson(new String(data, StandardCharsets.UTF_8), Last.class);
  }

  public void encodeStream(Root value, OutputStream out) throws IOException {
    // Gson writes a token at a time, and an OutputStreamWriter runs its encoder for each write.
    Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 512);
    gson.toJson(Plain.written(value), Plain.WRITTEN_TYPE, text);
    text.flush();
  }

  public Root decodeStream(InputStream in) {
    return Plain.wrap(
        gson.fromJson(new InputStreamReader(in, StandardCharsets.UTF_8), Plain.BARE_TYPE));
  }

  private static <T> TypeAdapter<T> asText(Function<T, String> format, Function<String, T> parse) {
    return new TypeAdapter<T>() {
      public void write(JsonWriter out, T value) throws IOException {
        out.value(format.apply(value));
      }

      public T read(JsonReader in) throws IOException {
        return parse.apply(in.nextString());
      }
    }.nullSafe();
  }

  /** Gson reads a symbol that it does not know as null. This gives the last constant instead. */
  private static class OpenEnums implements TypeAdapterFactory {
    public <T> TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
      if (!type.getRawType().isEnum()) {
        return null;
      }
      @SuppressWarnings("unchecked")
      T[] constants = (T[]) type.getRawType().getEnumConstants();
      TypeAdapter<T> usual = gson.getDelegateAdapter(this, type);
      return new TypeAdapter<T>() {
        public void write(JsonWriter out, T value) throws IOException {
          usual.write(out, value);
        }

        public T read(JsonReader in) throws IOException {
          T known = usual.read(in);
          return known == null ? constants[constants.length - 1] : known;
        }
      }.nullSafe();
    }
  }

  /** By default a small decimal has an exponent. */
  private static class PlainNumber extends TypeAdapter<BigDecimal> {
    public void write(JsonWriter out, BigDecimal value) throws IOException {
      out.jsonValue(value.toPlainString());
    }

    public BigDecimal read(JsonReader in) throws IOException {
      return new BigDecimal(in.nextString());
    }
  }

  /** Gson writes nulls everywhere or nowhere; this leaves out those of one field. */
  private static <T> TypeAdapter<T> omittingNull(Gson gson, TypeToken<T> type) {
    TypeAdapter<T> usual = gson.getAdapter(type);
    if (!gson.serializeNulls()) {
      return usual;
    }
    return new TypeAdapter<T>() {
      public void write(JsonWriter out, T value) throws IOException {
        out.setSerializeNulls(value != null);
        usual.write(out, value);
        out.setSerializeNulls(true);
      }

      public T read(JsonReader in) throws IOException {
        return usual.read(in);
      }
    };
  }

  @SuppressWarnings("unchecked")
  private static <T> TypeAdapter<T> mixedValues(Gson gson, TypeToken<T> type) {
    if (!Mixed.class.isAssignableFrom(type.getRawType())) {
      return null;
    }
    Mixed model = Mixed.blankOf(type.getRawType());
    Function<Type, TypeAdapter<Object>> find =
        held -> (TypeAdapter<Object>) gson.getAdapter(TypeToken.get(held));
    Map<Mixed.Kind, TypeAdapter<Object>> writers = model.writers(find);
    Map<Mixed.Kind, TypeAdapter<Object>> readers = model.alternatives(find);
    return new TypeAdapter<T>() {
      public void write(JsonWriter out, T value) throws IOException {
        Mixed mixed = (Mixed) value;
        writers.get(mixed.kind()).write(out, mixed.written());
      }

      public T read(JsonReader in) throws IOException {
        Mixed.Kind kind =
            switch (in.peek()) {
              case BOOLEAN -> Mixed.Kind.BOOL;
              case STRING -> Mixed.Kind.STRING;
              case BEGIN_ARRAY -> Mixed.Kind.LIST;
              case BEGIN_OBJECT -> Mixed.Kind.OBJECT;
              default -> Mixed.Kind.NUMBER;
            };
        Mixed value = model.blank();
        value.hold(kind, readers.get(kind).read(in));
        return (T) value;
      }
    }.nullSafe();
  }
}
