// /// wiremark
// wire_format = "json"
// logical_types = true
// threads = "shared"
// unmaintained = "fastjson2 has replaced it"
// offers = ["peek", "stream"]
// version = "1.2.84"
// dependencies = ["com.alibaba:fastjson:$version"]
//
// [keys]
// # A key is written unescaped, and an empty name means "use the field's".
// pattern = '[^"\\\x00-\x1f]+'
// bare = ["root", "mixed"]
//
// [types]
// imports = [
//   "com.alibaba.fastjson.annotation.JSONField",
//   "com.alibaba.fastjson.serializer.SerializerFeature",
// ]
// # Without ordinals, keys are written in alphabetical order.
// field = "@JSONField(name = $key, ordinal = $position$when_absent)"
// when_absent.null = ", serialzeFeatures = SerializerFeature.WriteMapNullValue"
// symbol = "@JSONField(name = $key)"
// symbol_text = ""
// spelled_field = """@JSONField(name = $key, ordinal = $position, \
//   serializeUsing = $writer.class$when_absent)"""
// spelled_writer = """
// import com.alibaba.fastjson.serializer.*;
// import java.lang.reflect.Type;
//
// public class $name implements ObjectSerializer {
//   public void write(JSONSerializer out, Object value, Object key, Type type, int features) {
//     Object printed = $spelling.printed(value);
//     if (printed instanceof String text) out.write(text);
//     else out.write(printed);
//   }
// }
// """
// ///
import com.alibaba.fastjson.JSON;
import com.alibaba.fastjson.annotation.JSONField;
import com.alibaba.fastjson.parser.DefaultJSONParser;
import com.alibaba.fastjson.parser.Feature;
import com.alibaba.fastjson.parser.JSONToken;
import com.alibaba.fastjson.parser.ParserConfig;
import com.alibaba.fastjson.parser.deserializer.JavaBeanDeserializer;
import com.alibaba.fastjson.parser.deserializer.ObjectDeserializer;
import com.alibaba.fastjson.serializer.*;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import plain.Last;
import plain.Plain;
import plain.Root;
import wiremark.*;

class Adapter implements Codec, Peek, Streams {
  // Keys such as "$ref" and "@type" are data.
  private static final Feature[] READING = {
    Feature.DisableSpecialKeyDetect, Feature.DisableCircularReferenceDetect
  };
  // Loose matching would take a skipped key such as "ID" for the field "id". It must stay on for
  // whole records, whose fields fastjson cannot otherwise find once they have ordinals.
  private static final Feature[] PEEKING = {
    Feature.DisableSpecialKeyDetect,
    Feature.DisableCircularReferenceDetect,
    Feature.DisableFieldSmartMatch
  };
  // Tracking references takes time, and writes "$ref" objects that no other reader follows.
  // By default a small decimal has an exponent.
  private static final int WRITING =
      JSON.DEFAULT_GENERATE_FEATURE
          | SerializerFeature.DisableCircularReferenceDetect.mask
          | SerializerFeature.WriteBigDecimalAsPlain.mask;
  private static final SerializerFeature[] NO_MORE = {};

  Adapter() {
    ParserConfig readers = ParserConfig.getGlobalInstance();
    // As fastjson's security advice has it: input never chooses a class.
    readers.setSafeMode(true);
    if (Plain.NEEDS_TIME_PARSER) {
      readers.putDeserializer(Instant.class, new TimeReader());
    }
    for (Class<?> type : Plain.CLASSES) {
      if (!type.isEnum() && Arrays.stream(type.getFields()).anyMatch(Adapter::breaksGenerator)) {
        readers.putDeserializer(type, new JavaBeanDeserializer(readers, type));
      }
    }
    SerializeConfig writers = SerializeConfig.getGlobalInstance();
    // A class gets generated code only if the writers of its enums are known beforehand.
    Plain.CLASSES.stream()
        .filter(Class::isEnum)
        .forEach(type -> writers.put(type, EnumSerializer.instance));
    // A symbol's annotation renames it only for reading.
    Plain.RENAMED_ENUMS.forEach(type -> writers.put(type, ToStringSerializer.instance));
    if (Plain.MAPS_HOLD_NULLS) {
      // Maps would lose their null entries; set globally, this would write every absent field too.
      int nulls = SerializerFeature.WriteMapNullValue.mask;
      writers.put(
          LinkedHashMap.class,
          (out, map, name, type, features) ->
              MapSerializer.instance.write(out, map, name, type, features | nulls));
    }
    if (Plain.HAS_MIXED_VALUES) {
      for (Mixed model : Mixed.blanksOf(Plain.CLASSES)) {
        MixedCodec codec = new MixedCodec(model, model.alternatives());
        writers.put(model.getClass(), codec);
        readers.putDeserializer(model.getClass(), codec);
      }
    }
  }

  public byte[] encode(Root value) {
    return JSON.toJSONBytes(Plain.written(value), WRITING, NO_MORE);
  }

  public Root decode(byte[] data) {
    return Plain.wrap(JSON.parseObject(data, Plain.BARE_TYPE, READING));
  }

  public Object peek(byte[] data) {
    return JSON.parseObject(data, Last.class, PEEKING);
  }

  public void encodeStream(Root value, OutputStream out) throws IOException {
    JSON.writeJSONString(out, Plain.written(value), WRITING, NO_MORE);
  }

  public Root decodeStream(InputStream in) throws IOException {
    return Plain.wrap(JSON.parseObject(in, Plain.BARE_TYPE, READING));
  }

  /** A generated reader names its fields after the keys, and the JVM forbids these in a name. */
  private static boolean breaksGenerator(Field field) {
    return field.getAnnotation(JSONField.class).name().matches("(?s).*[/;\\[].*");
  }

  private static class TimeReader implements ObjectDeserializer {
    @SuppressWarnings("unchecked")
    public <T> T deserialze(DefaultJSONParser in, Type type, Object name) {
      String text = StringCodec.deserialze(in);
      return text == null ? null : (T) TimeSpelling.parseAny(text);
    }

    public int getFastMatchToken() {
      return JSONToken.LITERAL_STRING;
    }
  }

  private record MixedCodec(Mixed model, Map<Mixed.Kind, Type> types)
      implements ObjectSerializer, ObjectDeserializer {
    public void write(JSONSerializer out, Object value, Object name, Type type, int features) {
      out.write(value == null ? null : ((Mixed) value).written());
    }

    @SuppressWarnings("unchecked")
    public <T> T deserialze(DefaultJSONParser in, Type type, Object name) {
      if (in.lexer.token() == JSONToken.NULL) {
        return (T) in.parse();
      }
      Mixed.Kind kind =
          switch (in.lexer.token()) {
            case JSONToken.TRUE, JSONToken.FALSE -> Mixed.Kind.BOOL;
            case JSONToken.LITERAL_STRING -> Mixed.Kind.STRING;
            case JSONToken.LBRACKET -> Mixed.Kind.LIST;
            case JSONToken.LBRACE -> Mixed.Kind.OBJECT;
            default -> Mixed.Kind.NUMBER;
          };
      return (T) model.holding(kind, in.parseObject(types.get(kind)));
    }

    public int getFastMatchToken() {
      return JSONToken.LBRACE;
    }
  }
}
