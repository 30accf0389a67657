// /// wiremark
// wire_format = "json"
// logical_types = true
// threads = "shared"
// core = true
// usual = true
// offers = ["peek", "stream"]
// version = "2.23.0"
// dependencies = [
//   "com.fasterxml.jackson.core:jackson-databind:$version",
//   "com.fasterxml.jackson.datatype:jackson-datatype-jsr310:$version",
// ]
//
// [keys]
// # To @JsonProperty, an empty name means "use the field's".
// pattern = '(?s).+'
// bare = ["root", "mixed"]
//
// [types]
// imports = [
//   "com.fasterxml.jackson.annotation.JsonEnumDefaultValue",
//   "com.fasterxml.jackson.annotation.JsonInclude",
//   "com.fasterxml.jackson.annotation.JsonProperty",
//   "com.fasterxml.jackson.databind.annotation.JsonSerialize",
// ]
// field = "@JsonProperty($key)"
// omitted_field = "@JsonInclude(JsonInclude.Include.NON_NULL)"
// symbol = "@JsonProperty($key)"
// unknown_symbol = "@JsonEnumDefaultValue"
// spelled_field = "@JsonProperty($key) @JsonSerialize(using = $writer.class)$when_absent"
// when_absent.omitted = " @JsonInclude(JsonInclude.Include.NON_NULL)"
// spelled_writer = """
// import com.fasterxml.jackson.core.JsonGenerator;
// import com.fasterxml.jackson.databind.JsonSerializer;
// import com.fasterxml.jackson.databind.SerializerProvider;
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
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.ResolvableDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import plain.Last;
import plain.Plain;
import plain.Root;
import wiremark.Codec;
import wiremark.Mixed;
import wiremark.Peek;
import wiremark.Streams;
import wiremark.TimeSpelling;

class Adapter implements Codec, Peek, Streams {
  private final ObjectWriter writer;
  private final ObjectReader reader;
  private final ObjectReader lastReader;

  Adapter() {
    this(withFastNumbers());
  }

  /** Jackson advises these, which are off in Jackson 2. By name, as they came in 2.14 and 2.15. */
  static ObjectMapper withFastNumbers() {
    ObjectMapper mapper = new ObjectMapper();
    for (var feature : JsonParser.Feature.values()) {
      if (feature.name().startsWith("USE_FAST_")) mapper.enable(feature);
    }
    for (var feature : JsonGenerator.Feature.values()) {
      if (feature.name().startsWith("USE_FAST_")) mapper.enable(feature);
    }
    return mapper;
  }

  Adapter(ObjectMapper mapper, Module... modules) {
    mapper.registerModule(new JavaTimeModule());
    if (Plain.NEEDS_TIME_PARSER) {
      mapper.registerModule(new SimpleModule().addDeserializer(Instant.class, new TimeReader()));
    }
    if (Plain.HAS_MIXED_VALUES) {
      mapper.registerModule(mixedValues());
    }
    if (Plain.HAS_OPEN_ENUMS) {
      mapper.enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE);
    }
    mapper
        .registerModules(modules)
        // Times are RFC 3339 text.
        .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
        // A class may have no fields.
        .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);
    // Otherwise a small decimal has an exponent.
    mapper.enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);
    writer = mapper.writerFor(mapper.constructType(Plain.WRITTEN_TYPE));
    reader = mapper.readerFor(mapper.constructType(Plain.BARE_TYPE));
    lastReader =
        mapper.readerFor(Last.class).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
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

  private static class TimeReader extends JsonDeserializer<Instant> {
    @Override
    public Instant deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return TimeSpelling.parseAny(in.getText());
    }
  }

  @SuppressWarnings("unchecked")
  private static SimpleModule mixedValues() {
    SimpleModule module = new SimpleModule().addSerializer(Mixed.class, new MixedWriter());
    for (Class<?> type : Plain.CLASSES) {
      if (Mixed.class.isAssignableFrom(type)) {
        module.addDeserializer((Class<Mixed>) type, new MixedReader(Mixed.blankOf(type)));
      }
    }
    return module;
  }

  private static class MixedWriter extends JsonSerializer<Mixed> {
    @Override
    public void serialize(Mixed value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      Object held = value.written();
      // A binary format would write a number, which is another alternative.
      provider.defaultSerializeValue(
          held instanceof BigDecimal decimal ? decimal.toPlainString() : held, out);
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
    public void resolve(DeserializationContext context) throws JsonMappingException {
      for (var alternative : model.alternatives().entrySet()) {
        var type = context.getTypeFactory().constructType(alternative.getValue());
        readers.put(alternative.getKey(), context.findRootValueDeserializer(type));
      }
    }

    @Override
    public boolean isCachable() {
      return true;
    }

    @Override
    public Mixed deserialize(JsonParser in, DeserializationContext context) throws IOException {
      Mixed.Kind kind =
          switch (in.currentToken()) {
            case VALUE_TRUE, VALUE_FALSE -> Mixed.Kind.BOOL;
            // Binary formats embed the bytes and times that JSON writes as text.
            case VALUE_STRING, VALUE_EMBEDDED_OBJECT -> Mixed.Kind.STRING;
            case START_ARRAY -> Mixed.Kind.LIST;
            case START_OBJECT -> Mixed.Kind.OBJECT;
            default -> Mixed.Kind.NUMBER;
          };
      Mixed value = model.blank();
      value.hold(kind, readers.get(kind).deserialize(in, context));
      return value;
    }
  }
}
