// /// wiremark
// wire_format = "json"
// logical_types = true
// core = true
// threads = "shared"
// offers = ["peek", "stream"]
// version = "2.0.66"
// dependencies = ["com.alibaba.fastjson2:fastjson2:$version"]
//
// [keys]
// # A key is written unescaped and one UTF-16 unit at a time; an empty name means "the field's".
// pattern = '[^"\\\x00-\x1f\U00010000-\U0010ffff]+'
// bare = ["root", "mixed"]
//
// [types]
// imports = ["com.alibaba.fastjson2.JSONWriter", "com.alibaba.fastjson2.annotation.JSONField"]
// # Without ordinals, keys are written in alphabetical order.
// field = "@JSONField(name = $key, ordinal = $position$when_absent)"
// when_absent.null = ", serializeFeatures = JSONWriter.Feature.WriteNulls"
// symbol = "@JSONField(name = $key)"
// spelled_field = """@JSONField(name = $key, ordinal = $position, \
//   serializeUsing = $writer.class$when_absent)"""
// spelled_writer = """
// import com.alibaba.fastjson2.JSONWriter;
// import com.alibaba.fastjson2.writer.ObjectWriter;
// import java.lang.reflect.Type;
//
// public class $name implements ObjectWriter<Object> {
//   public void write(JSONWriter out, Object value, Object key, Type type, long features) {
//     Object printed = $spelling.printed(value);
//     if (printed instanceof String text) out.writeString(text);
//     else out.writeAny(printed);
//   }
// }
// """
// ///
import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONFactory;
import com.alibaba.fastjson2.JSONReader;
import com.alibaba.fastjson2.JSONWriter;
import com.alibaba.fastjson2.annotation.JSONField;
import com.alibaba.fastjson2.reader.ObjectReader;
import com.alibaba.fastjson2.reader.ObjectReaderCreator;
import com.alibaba.fastjson2.writer.ObjectWriter;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import plain.Last;
import plain.Plain;
import plain.Root;
import wiremark.*;

class Adapter implements Codec, Peek, Streams {
  // Otherwise bytes are an array of numbers, and a small decimal has an exponent.
  private final JSONWriter.Context writing =
      JSONFactory.createWriteContext(
          JSONWriter.Feature.WriteByteArrayAsBase64, JSONWriter.Feature.WriteBigDecimalAsPlain);
  // A key "$ref" is data.
  private final JSONReader.Context reading =
      JSONFactory.createReadContext(JSONReader.Feature.DisableReferenceDetect);

  Adapter() {
    // Otherwise a map loses its null entries. It also writes null for every absent field.
    writing.config(JSONWriter.Feature.WriteNulls, Plain.MAPS_HOLD_NULLS);
    // Base64StringAsByteArray refuses a record that has a backslash anywhere after the bytes.
    ObjectReader<byte[]> base64 =
        (in, type, name, features) ->
            in.nextIfNull() ? null : Base64.getDecoder().decode(in.readString());
    JSON.register(byte[].class, base64);
    if (Plain.NEEDS_TIME_PARSER) {
      // Its own reader takes a time with no offset for a local one.
      ObjectReader<Instant> time =
          (in, type, name, features) ->
              in.nextIfNull() ? null : TimeSpelling.parseAny(in.readString());
      JSON.register(Instant.class, time);
    }
    Plain.CLASSES.stream()
        .filter(type -> !type.isEnum())
        .filter(type -> Arrays.stream(type.getFields()).anyMatch(Adapter::eludesGeneratedReader))
        .forEach(
            type -> JSON.register(type, ObjectReaderCreator.INSTANCE.createObjectReader(type)));
    if (Plain.HAS_MIXED_VALUES) {
      Mixed.blanksOf(Plain.CLASSES).forEach(Adapter::registerMixed);
    }
  }

  public byte[] encode(Root value) {
    return JSON.toJSONBytes(Plain.written(value), StandardCharsets.UTF_8, writing);
  }

  public Root decode(byte[] data) {
    return Plain.wrap(JSON.parseObject(data, Plain.BARE_TYPE, reading));
  }

  public Object peek(byte[] data) {
    return JSON.parseObject(data, Last.class, reading);
  }

  public void encodeStream(Root value, OutputStream out) {
    JSON.writeTo(out, Plain.written(value), writing);
  }

  public Root decodeStream(InputStream in) {
    return Plain.wrap(JSON.parseObject(in, StandardCharsets.UTF_8, Plain.BARE_TYPE, reading));
  }

  /** From bytes, a generated reader skips a key that is not ASCII; a reflective one finds it. */
  private static boolean eludesGeneratedReader(Field field) {
    return field.getAnnotation(JSONField.class).name().chars().anyMatch(unit -> unit > 0x7f);
  }

  private static void registerMixed(Mixed model) {
    Map<Mixed.Kind, Type> types = model.alternatives();
    ObjectWriter<Mixed> writer =
        (out, value, name, type, features) ->
            out.writeAny(value == null ? null : ((Mixed) value).written());
    ObjectReader<Mixed> reader =
        (in, type, name, features) -> {
          if (in.nextIfNull()) {
            return null;
          }
          Mixed.Kind kind = Mixed.Kind.ofJson(in.current());
          return model.holding(kind, in.read(types.get(kind)));
        };
    JSON.register(model.getClass(), writer);
    JSON.register(model.getClass(), reader);
  }
}
