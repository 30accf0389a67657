// /// wiremark
// wire_format = "json"
// threads = "shared"
// core = true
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
//   "com.fasterxml.jackson.annotation.JsonInclude",
//   "com.fasterxml.jackson.annotation.JsonProperty",
// ]
// field = "@JsonProperty($key)"
// omitted_field = "@JsonInclude(JsonInclude.Include.NON_NULL)"
// symbol = "@JsonProperty($key)"
// ///
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.ResolvableDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import plain.Plain;
import plain.Root;
import wiremark.Codec;
import wiremark.Mixed;

class Adapter implements Codec {
  private final ObjectWriter writer;
  private final ObjectReader reader;

  Adapter() {
    ObjectMapper mapper =
        new ObjectMapper()
            .registerModules(new JavaTimeModule(), mixedValues())
            // RFC 3339 text, as the other JSON codecs write.
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            // A sample may hold an object that never has a field.
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);
    writer = mapper.writerFor(mapper.constructType(Plain.BARE_TYPE));
    reader = mapper.readerFor(mapper.constructType(Plain.BARE_TYPE));
  }

  public byte[] encode(Root value) throws IOException {
    return writer.writeValueAsBytes(Plain.bare(value));
  }

  public Root decode(byte[] data) throws IOException {
    return Plain.wrap(reader.readValue(data));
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
      provider.defaultSerializeValue(value.held(), out);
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
            case VALUE_STRING -> Mixed.Kind.STRING;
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
