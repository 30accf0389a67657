// /// wiremark
// wire_format = "jsonb-array"
// logical_types = true
// threads = "shared"
// version = "2.0.66"
// dependencies = ["com.alibaba.fastjson2:fastjson2:$version"]
// # No "stream": JSONB.writeTo writes the root with its keys, whatever the features.
// note = "it writes a struct as an array, without keys, so a field may be added only at the end"
// # Without ordinals, fields are written in alphabetical order.
// types.imports = ["com.alibaba.fastjson2.annotation.JSONField"]
// types.field = "@JSONField(ordinal = $position)"
// ///
import com.alibaba.fastjson2.JSONB;
import com.alibaba.fastjson2.JSONFactory;
import com.alibaba.fastjson2.JSONReader;
import com.alibaba.fastjson2.JSONWriter;
import plain.Root;

class Adapter implements wiremark.Codec {
  private final JSONWriter.Context writing =
      JSONFactory.createWriteContext(JSONWriter.Feature.BeanToArray);
  private final JSONReader.Context reading =
      JSONFactory.createReadContext(JSONReader.Feature.SupportArrayToBean);

  Adapter() {
    // Otherwise a map loses its null entries.
    writing.config(JSONWriter.Feature.WriteNulls, plain.Plain.MAPS_HOLD_NULLS);
  }

  public byte[] encode(Root value) {
    return JSONB.toBytes(value, writing);
  }

  public Root decode(byte[] data) {
    return JSONB.parseObject(data, Root.class, reading);
  }
}
