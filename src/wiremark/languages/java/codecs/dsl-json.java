// /// wiremark
// wire_format = "json"
// logical_types = true
// offers = ["peek", "stream", "reuse"]
// version = "2.0.2"
// dependencies = ["com.dslplatform:dsl-json:$version"]
//
// [keys]
// # The processor pastes a key into source unescaped, and hashes one byte a character.
// pattern = '[ !#-\[\]-~]+'
// bare = ["root", "mixed"]
//
// [types]
// processors = ["com.dslplatform.json.processor.CompiledJsonAnnotationProcessor"]
// imports = [
//   "com.dslplatform.json.CompiledJson",
//   "com.dslplatform.json.JsonAttribute",
//   "com.dslplatform.json.JsonValue",
// ]
// struct = "@CompiledJson"
// omitting_struct = "@CompiledJson(objectFormatPolicy = CompiledJson.ObjectFormatPolicy.MINIMAL)"
// field = "@JsonAttribute(name = $key, index = $position$when_absent)"
// when_absent.null = ", includeToMinimal = JsonAttribute.IncludePolicy.ALWAYS"
// when_absent.never = ", includeToMinimal = JsonAttribute.IncludePolicy.ALWAYS"
// enum = "@CompiledJson"
// open_enum = "@CompiledJson(onUnknown = CompiledJson.Behavior.IGNORE)"
// symbol_text = "@JsonValue"
// time_step = 1
// spelled_field = """@JsonAttribute(name = $key, index = $position, \
//   converter = $writer.class$when_absent)"""
// spelled_writer = """
// import com.dslplatform.json.JsonReader;
// import com.dslplatform.json.JsonWriter;
// import com.dslplatform.json.ObjectConverter;
// import java.math.BigDecimal;
// import java.time.Instant;
// import java.util.List;
// import java.util.Map;
//
// public abstract class $name {
//   public static $type read(JsonReader in) throws java.io.IOException {
//     if ($holds_times && in.last() == '"')
//       return ($type) (Object) plain.InstantConverter.read(in);
//     return ($type) $spelling.parsed(ObjectConverter.deserializeObject(in));
//   }
//
//   public static void write(JsonWriter out, $type value) {
//     Object printed = $spelling.printed(value);
//     if (printed instanceof String text) out.writeString(text);
//     else out.serializeObject(printed);
//   }
// }
// """
// helpers.PlainNumberConverter = """
// import com.dslplatform.json.JsonConverter;
// import com.dslplatform.json.JsonReader;
// import com.dslplatform.json.JsonWriter;
// import com.dslplatform.json.NumberConverter;
// import java.math.BigDecimal;
//
// /** By default a small decimal has an exponent. */
// @JsonConverter(target = BigDecimal.class)
// public abstract class PlainNumberConverter {
//   public static BigDecimal read(JsonReader in) throws java.io.IOException {
//     return in.wasNull() ? null : NumberConverter.deserializeDecimal(in);
//   }
//
//   public static void write(JsonWriter out, BigDecimal number) {
//     if (number == null) out.writeNull();
//     else out.writeAscii(number.toPlainString());
//   }
// }
// """
// helpers.InstantConverter = """
// import com.dslplatform.json.JavaTimeConverter;
// import com.dslplatform.json.JsonConverter;
// import com.dslplatform.json.JsonReader;
// import com.dslplatform.json.JsonWriter;
// import java.time.Instant;
// import java.time.OffsetDateTime;
// import java.time.ZoneOffset;
//
// /** DSL-JSON converts OffsetDateTime but not Instant, and compiled code must see a converter. */
// @JsonConverter(target = Instant.class)
// public abstract class InstantConverter {
//   public static Instant read(JsonReader in) throws java.io.IOException {
//     if (in.wasNull()) return null;
//     if (Plain.NEEDS_TIME_PARSER) return wiremark.TimeSpelling.parseAny(in.readString());
//     return JavaTimeConverter.deserializeDateTime(in).toInstant();
//   }
//
//   public static void write(JsonWriter out, Instant time) {
//     OffsetDateTime utc = time == null ? null : time.atOffset(ZoneOffset.UTC);
//     JavaTimeConverter.serializeNullable(utc, out);
//   }
// }
// """
// ///
import com.dslplatform.json.DslJson;
import com.dslplatform.json.JsonReader;
import com.dslplatform.json.JsonReader.DoublePrecision;
import com.dslplatform.json.JsonReader.ReadObject;
import com.dslplatform.json.JsonWriter;
import com.dslplatform.json.JsonWriter.WriteObject;
import com.dslplatform.json.runtime.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import plain.Last;
import plain.Plain;
import plain.Root;
import wiremark.*;

@SuppressWarnings("unchecked")
class Adapter implements Codec, Peek, Streams, Reuse {
  private final DslJson<Object> json;
  private final WriteObject<Object> encoder;
  private final ReadObject<?> decoder;
  private final ReadObject<?> lastDecoder;
  // DSL-JSON's advice is to reuse readers and writers.
  private final JsonWriter writer;
  private final JsonWriter streamWriter;
  private final JsonReader<Object> reader;
  private final JsonReader<Object> streamReader;
  private JsonWriter bufferWriter;

  Adapter() {
    // By default the last digits of a long double are read approximately.
    this(DoublePrecision.EXACT);
  }

  Adapter(DoublePrecision precision) {
    // The analyzers put nested lists and maps together from the compiled converters.
    json = new DslJson<>(Settings.basicSetup().doublePrecision(precision));
    if (Plain.HAS_MIXED_VALUES) {
      registerMixedValues();
    }
    encoder = writerOf(json, Plain.WRITTEN_TYPE);
    decoder = json.tryFindReader(Plain.BARE_TYPE);
    lastDecoder = json.tryFindReader(Last.class);
    writer = json.newWriter();
    streamWriter = json.newWriter(4096);
    bufferWriter = json.newWriter();
    reader = json.newReader();
    streamReader = json.newReader();
  }

  public byte[] encode(Root value) {
    writer.reset();
    encoder.write(writer, Plain.written(value));
    return writer.toByteArray();
  }

  public Root decode(byte[] data) throws IOException {
    return Plain.wrap(read(decoder, reader.process(data, data.length)));
  }

  public Object peek(byte[] data) throws IOException {
    return read(lastDecoder, reader.process(data, data.length));
  }

  public void encodeStream(Root value, OutputStream out) {
    streamWriter.reset(out);
    encoder.write(streamWriter, Plain.written(value));
    streamWriter.flush();
  }

  public Root decodeStream(InputStream in) throws IOException {
    return Plain.wrap(read(decoder, streamReader.process(in)));
  }

  public void encodeReuse(Root value, ByteBuffer buffer) {
    if (bufferWriter.getByteBuffer() != buffer.array()) {
      bufferWriter = json.newWriter(buffer.array());
    }
    bufferWriter.reset();
    encoder.write(bufferWriter, Plain.written(value));
    buffer.limit(bufferWriter.size());
  }

  private static WriteObject<Object> writerOf(DslJson<?> json, Type type) {
    return type == Object.class
        ? JsonWriter::serializeObject
        : (WriteObject<Object>) json.tryFindWriter(type);
  }

  private static Object read(ReadObject<?> decoder, JsonReader<?> in) throws IOException {
    in.getNextToken();
    return decoder.read(in);
  }

  private void registerMixedValues() {
    List<MixedConverter> converters = new ArrayList<>();
    for (Mixed model : Mixed.blanksOf(Plain.CLASSES)) {
      MixedConverter converter = new MixedConverter(model);
      json.registerWriter((Class<Mixed>) model.getClass(), converter);
      json.registerReader((Class<Mixed>) model.getClass(), converter);
      converters.add(converter);
    }
    // Only now, since one mixed value may hold another.
    converters.forEach(converter -> converter.resolve(json));
  }

  private static class MixedConverter implements WriteObject<Mixed>, ReadObject<Mixed> {
    private final Mixed model;
    private Map<Mixed.Kind, WriteObject<Object>> encoders;
    private Map<Mixed.Kind, ReadObject<?>> decoders;

    MixedConverter(Mixed model) {
      this.model = model;
    }

    void resolve(DslJson<?> json) {
      encoders = model.writers(type -> writerOf(json, type));
      decoders = model.alternatives(json::tryFindReader);
    }

    public void write(JsonWriter out, Mixed value) {
      if (value == null) {
        out.writeNull();
      } else {
        encoders.get(value.kind()).write(out, value.written());
      }
    }

    public Mixed read(JsonReader in) throws IOException {
      if (in.wasNull()) {
        return null;
      }
      Mixed.Kind kind = Mixed.Kind.ofJson((char) in.last());
      return model.holding(kind, decoders.get(kind).read(in));
    }
  }
}
