// /// wiremark
// extends = "kryo"
// wire_format = "kryo-compatible"
// logical_types = true
// unsafe = ""
// fixed_schema = ""
// offers = ["peek", "stream", "reuse"]
// note = "each record names its classes' fields, so that fields may be added and removed"
// ///
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import plain.Last;

class Adapter extends Base implements wiremark.Peek {
  Adapter() {
    super(compatible());
  }

  public Object peek(byte[] data) {
    input.setBuffer(data);
    return kryo.readObject(input, Last.class);
  }

  private static Kryo compatible() {
    Kryo kryo = new Kryo();
    kryo.setDefaultSerializer(CompatibleFieldSerializer.class);
    // Otherwise a list's elements carry no class, and a reader that lacks the list cannot skip it.
    kryo.setOptimizedGenerics(false);
    return kryo;
  }
}
