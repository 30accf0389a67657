// /// wiremark
// wire_format = "floor"
// ///
import plain.Floor;
import plain.Root;
import wiremark.Codec;
import wiremark.FloorInput;
import wiremark.FloorOutput;

class Adapter implements Codec {
  public byte[] encode(Root value) {
    FloorOutput out = new FloorOutput();
    Floor.write(out, value);
    return out.finish();
  }

  public Root decode(byte[] data) {
    Root value = Floor.read(new FloorInput(data));
    value.note = null;
    return value;
  }
}
