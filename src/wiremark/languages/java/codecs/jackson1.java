// /// wiremark
// wire_format = "json"
// logical_types = true
// threads = "shared"
// unmaintained = "its last release is from 2013"
// offers = ["peek", "stream"]
// version = "1.9.13"
// dependencies = ["org.codehaus.jackson:jackson-mapper-asl:$version"]
//
// [keys]
// # To @JsonProperty, an empty name means "use the field's".
// pattern = '(?s).+'
// bare = ["root", "mixed"]
//
// [types]
// imports = [
//   "org.codehaus.jackson.annotate.JsonProperty",
//   "org.codehaus.jackson.annotate.JsonPropertyOrder",
//   "org.codehaus.jackson.map.annotate.JsonSerialize",
// ]
// # Otherwise renamed fields come last.
// struct = "@JsonPropertyOrder({$keys})"
// field = "@JsonProperty($key)"
// omitted_field = "@JsonSerialize(include = JsonSerialize.Inclusion.NON_NULL)"
// symbol_text = ""
// spelled_field = "@JsonProperty($key) @JsonSerialize(using = $writer.class$when_absent)"
// when_absent.omitted = ", include = JsonSerialize.Inclusion.NON_NULL"
// spelled_writer = """
// import org.codehaus.jackson.JsonGenerator;
// import org.codehaus.jackson.map.*;
//
// public class $name extends JsonSerializer<Object> {
//   public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
//       throws java.io.IOException {
//     Object printed = $spelling.printed(value);
//     if (printed instanceof String text) out.writeString(text);
//     else provider.defaultSerializeValue(printed, out);
//   }
// }
// """
// ///
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.Map;
import org.codehaus.jackson.JsonGenerator;
import org.codehaus.jackson.JsonParser;
import org.codehaus.jackson.Version;
import org.codehaus.jackson.map.*;
import org.codehaus.jackson.map.module.SimpleModule;
import org.codehaus.jackson.map.ser.std.ToStringSerializer;
import plain.Last;
import plain.Plain;
import plain.Root;
import wiremark.*;

class Adapter implements Codec, Peek, Streams {
  private final ObjectWriter writer;
  private final ObjectReader reader;
  private final ObjectReader lastReader;

  Adapter() {
    ObjectMapper mapper = newMapper();
    // A declared type is never narrowed to the value's own.
    writer =
        Plain.WRITTEN_TYPE == Object.class
            ? mapper.writer()
            : mapper.writerWithType(mapper.constructType(Plain.WRITTEN_TYPE));
    reader = mapper.reader(mapper.constructType(Plain.BARE_TYPE));
    lastReader =
        newMapper()
            .disable(DeserializationConfig.Feature.FAIL_ON_UNKNOWN_PROPERTIES)
            .reader(Last.class);
  }

  public byte[] encode(Root value) throws IOException {
    return writer.writeValueAsBytes(Plain.written(value));
  }

  public Root decode(byte[] data) throws IOException {
    return Plain.wrap(reader.readValue(data));
  }

  public Object peek(byte[] data) throws IOException {
    return lastReader.readValue(data);
  }

  public void encodeStream(Root value, OutputStream out) throws IOException {
    writer.writeValue(out, Plain.written(value));
  }

  public Root decodeStream(InputStream in) throws IOException {
    return Plain.wrap(reader.readValue(in));
  }

  @SuppressWarnings("unchecked")
  private static ObjectMapper newMapper() {
    SimpleModule module =
        new SimpleModule("model", Version.unknownVersion())
            // Jackson 1 is older than java.time.
            .addSerializer(Instant.class, ToStringSerializer.instance)
            .addDeserializer(Instant.class, new InstantReader())
            .addSerializer(LocalDate.class, ToStringSerializer.instance)
            .addDeserializer(LocalDate.class, new DateReader())
            .addSerializer(BigDecimal.class, new PlainNumberWriter());
    if (Plain.HAS_MIXED_VALUES) {
      module.addSerializer(Mixed.class, new MixedWriter());
      for (Mixed model : Mixed.blanksOf(Plain.CLASSES)) {
        module.addDeserializer((Class<Mixed>) model.getClass(), new MixedReader(model));
      }
    }
    return new ObjectMapper()
        .withModule(module)
        // No annotation renames an enum's symbol in this version.
        .enable(SerializationConfig.Feature.WRITE_ENUMS_USING_TO_STRING)
        .enable(DeserializationConfig.Feature.READ_ENUMS_USING_TO_STRING)
        // A class may have no fields.
        .disable(SerializationConfig.Feature.FAIL_ON_EMPTY_BEANS);
  }

  private static class InstantReader extends JsonDeserializer<Instant> {
    @Override
    public Instant deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return Plain.NEEDS_TIME_PARSER
          ? TimeSpelling.parseAny(in.getText())
          : Instant.parse(in.getText());
    }
  }

  private static class DateReader extends JsonDeserializer<LocalDate> {
    @Override
    public LocalDate deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return LocalDate.parse(in.getText());
    }
  }

  /** By default a small decimal has an exponent. */
  private static class PlainNumberWriter extends JsonSerializer<BigDecimal> {
    @Override
    public void serialize(BigDecimal value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeNumber(value.toPlainString());
    }
  }

  private static class MixedWriter extends JsonSerializer<Mixed> {
    @Override
    public void serialize(Mixed value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      provider.defaultSerializeValue(value.written(), out);
    }
  }

  private static class MixedReader extends JsonDeserializer<Mixed>
      implements ResolvableDeserializer {
    private final Map<Mixed.Kind, JsonDeserializer<?>> readers = new EnumMap<>(Mixed.Kind.class);
    private final Mixed model;

    MixedReader(Mixed model) {
      this.model = model;
    }

    @Override
    public void resolve(DeserializationConfig config, DeserializerProvider provider)
        throws JsonMappingException {
      for (var alternative : model.alternatives().entrySet()) {
        var type = config.getTypeFactory().constructType(alternative.getValue());
        readers.put(alternative.getKey(), provider.findValueDeserializer(config, type, null));
      }
    }

    @Override
    public Mixed deserialize(JsonParser in, DeserializationContext context) throws IOException {
      Mixed.Kind kind =
          switch (in.getCurrentToken()) {
            case VALUE_TRUE, VALUE_FALSE -> Mixed.Kind.BOOL;
            case VALUE_STRING -> Mixed.Kind.STRING;
            case START_ARRAY -> Mixed.Kind.LIST;
            case START_OBJECT -> Mixed.Kind.OBJECT;
            default -> Mixed.Kind.NUMBER;
          };
      return model.holding(kind, readers.get(kind).deserialize(in, context));
    }
  }
}
