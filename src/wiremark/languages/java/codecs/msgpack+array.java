// /// wiremark
// wire_format = "msgpack"
// logical_types = true
// version = "0.9.12"
// dependencies = [
//   "org.msgpack:jackson-dataformat-msgpack:$version",
//   "com.fasterxml.jackson.core:jackson-databind:2.23.0",
// ]
// threads = "shared"
// note = "it writes a struct as an array, without keys, as msgpack-java 0.6 does"
// # The parser reads text in the default charset, which before JDK 18 is the locale's.
// runtime_flags = ["-Dfile.encoding=UTF-8"]
// types.symbol_text = ""
// types.unknown_symbol = "@com.fasterxml.jackson.annotation.JsonEnumDefaultValue"
// ///
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.UUID;
import org.msgpack.core.MessagePack;
import org.msgpack.jackson.dataformat.*;
import plain.Plain;
import plain.Root;
import wiremark.Convert;

class Adapter implements wiremark.Codec {
  private final ObjectWriter writer;
  private final ObjectReader reader;

  Adapter() {
    // Release 0.6 has no str 8 type, and writes an enum as its ordinal.
    var packing = new MessagePack.PackerConfig().withStr8FormatSupport(false);
    var mapper = new ObjectMapper(new MessagePackFactory(packing));
    mapper.enable(SerializationFeature.WRITE_ENUMS_USING_INDEX);
    mapper.setAnnotationIntrospector(new JsonArrayFormat());
    // A class with no field would be written as a map, which the reader then refuses.
    var empty = new SimpleModule();
    Plain.CLASSES.stream()
        .filter(type -> !type.isEnum() && type.getFields().length == 0)
        .forEach(type -> empty.addSerializer(type, new EmptyArray()));
    mapper.registerModules(empty, portableForms());
    mapper.enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING);
    if (Plain.HAS_OPEN_ENUMS) {
      mapper.enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE);
    }
    // A timestamp is read by way of this class, which must not be taken for an array too.
    mapper.registerModule(TimestampExtensionModule.INSTANCE);
    mapper
        .configOverride(MessagePackExtensionType.class)
        .setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.OBJECT));
    writer = mapper.writerFor(Root.class);
    reader = mapper.readerFor(Root.class);
  }

  public byte[] encode(Root value) throws IOException {
    return writer.writeValueAsBytes(value);
  }

  public Root decode(byte[] data) throws IOException {
    return reader.readValue(data);
  }

  /** What other languages read. By default a UUID is text, and a decimal a number. */
  private static SimpleModule portableForms() {
    var module = new SimpleModule();
    // These go as text, so that a symbol can be added anywhere.
    Plain.INFERRED_ENUMS.forEach(type -> module.addSerializer(type, ToStringSerializer.instance));
    return module
        .addSerializer(LocalDate.class, ToStringSerializer.instance)
        .addDeserializer(LocalDate.class, new DateReader())
        .addSerializer(UUID.class, new UuidWriter())
        .addDeserializer(UUID.class, new UuidReader())
        .addSerializer(BigDecimal.class, new DecimalWriter());
  }

  private static class UuidWriter extends JsonSerializer<UUID> {
    public void serialize(UUID value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeBinary(Convert.bytes(value));
    }
  }

  private static class UuidReader extends JsonDeserializer<UUID> {
    public UUID deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return Convert.uuid(in.getBinaryValue());
    }
  }

  private static class DecimalWriter extends JsonSerializer<BigDecimal> {
    public void serialize(BigDecimal value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeString(value.toPlainString());
    }
  }

  private static class DateReader extends JsonDeserializer<LocalDate> {
    public LocalDate deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return LocalDate.parse(in.getText());
    }
  }

  private static class EmptyArray extends JsonSerializer<Object> {
    public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeStartArray();
      out.writeEndArray();
    }
  }
}
