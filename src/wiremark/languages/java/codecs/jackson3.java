// /// wiremark
// wire_format = "json"
// logical_types = true
// threads = "shared"
// offers = ["peek", "stream"]
// version = "3.3.0"
// dependencies = ["tools.jackson.core:jackson-databind:$version"]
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
//   "tools.jackson.databind.annotation.JsonSerialize",
// ]
// field = "@JsonProperty($key)"
// omitted_field = "@JsonInclude(JsonInclude.Include.NON_NULL)"
// symbol = "@JsonProperty($key)"
// unknown_symbol = "@JsonEnumDefaultValue"
// spelled_field = "@JsonProperty($key) @JsonSerialize(using = $writer.class)$when_absent"
// when_absent.omitted = " @JsonInclude(JsonInclude.Include.NON_NULL)"
// spelled_writer = """
// import tools.jackson.core.JsonGenerator;
// import tools.jackson.databind.*;
//
// public class $name extends ValueSerializer<Object> {
//   public void serialize(Object value, JsonGenerator out, SerializationContext context) {
//     Object printed = $spelling.printed(value);
//     if (printed instanceof String text) out.writeString(text);
//     else context.writeValue(out, printed);
//   }
// }
// """
// ///
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Map;
import plain.Last;
import plain.Plain;
import plain.Root;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.*;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import wiremark.*;

class Adapter implements Codec, Peek, Streams {
  private final JsonMapper mapper = newMapper();
  private final ObjectWriter writer = mapper.writerFor(mapper.constructType(Plain.WRITTEN_TYPE));
  private final ObjectReader reader = mapper.readerFor(mapper.constructType(Plain.BARE_TYPE));
  private final ObjectReader lastReader = mapper.readerFor(Last.class);

  public byte[] encode(Root value) {
    return writer.writeValueAsBytes(Plain.written(value));
  }

  public Root decode(byte[] data) {
    return Plain.wrap(reader.readValue(data));
  }

  public Object peek(byte[] data) {
    return lastReader.readValue(data);
  }

  public void encodeStream(Root value, OutputStream out) {
    writer.writeValue(out, Plain.written(value));
  }

  public Root decodeStream(InputStream in) {
    return Plain.wrap(reader.readValue(in));
  }

  private static JsonMapper newMapper() {
    JsonMapper.Builder builder = JsonMapper.builder();
    if (Plain.NEEDS_TIME_PARSER) {
      builder.addModule(new SimpleModule().addDeserializer(Instant.class, new TimeReader()));
    }
    if (Plain.HAS_MIXED_VALUES) {
      builder.addModule(mixedValues());
    }
    if (Plain.HAS_OPEN_ENUMS) {
      builder.enable(EnumFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE);
    }
    return builder
        // Otherwise a small decimal has an exponent.
        .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
        // The JDK's own is slower before release 19. The fast parser is on by default.
        .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
        // Keys in the order of the fields.
        .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
        .build();
  }

  private static class TimeReader extends ValueDeserializer<Instant> {
    @Override
    public Instant deserialize(JsonParser in, DeserializationContext context) {
      return TimeSpelling.parseAny(in.getString());
    }
  }

  @SuppressWarnings("unchecked")
  private static SimpleModule mixedValues() {
    SimpleModule module = new SimpleModule().addSerializer(Mixed.class, new MixedWriter());
    for (Mixed model : Mixed.blanksOf(Plain.CLASSES)) {
      module.addDeserializer((Class<Mixed>) model.getClass(), new MixedReader(model));
    }
    return module;
  }

  private static class MixedWriter extends ValueSerializer<Mixed> {
    @Override
    public void serialize(Mixed value, JsonGenerator out, SerializationContext context) {
      context.writeValue(out, value.written());
    }
  }

  private static class MixedReader extends ValueDeserializer<Mixed> {
    private final Mixed model;
    private Map<Mixed.Kind, ValueDeserializer<?>> readers;

    MixedReader(Mixed model) {
      this.model = model;
    }

    @Override
    public void resolve(DeserializationContext context) {
      readers =
          model.alternatives(
              type -> context.findRootValueDeserializer(context.constructType(type)));
    }

    @Override
    public boolean isCachable() {
      return true;
    }

    @Override
    public Mixed deserialize(JsonParser in, DeserializationContext context) {
      Mixed.Kind kind =
          switch (in.currentToken()) {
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
