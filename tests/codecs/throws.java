// /// wiremark
// wire_format = "none"
// ///
import plain.Root;
import wiremark.Codec;

class Adapter implements Codec {
  public byte[] encode(Root value) {
    return encode(value);
  }

  public Root decode(byte[] data) {
    return null;
  }
}
