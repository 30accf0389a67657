// /// wiremark
// wire_format = "java-serialization"
// core = true
// types.imports = ["java.io.Serializable"]
// types.implements = ["Serializable"]
// ///
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import plain.Root;
import wiremark.Codec;

class Adapter implements Codec {
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

  // A stream for each record: a shared one would leave class descriptions out of all but the first.
  public byte[] encode(Root value) throws IOException {
    buffer.reset();
    try (var out = new ObjectOutputStream(buffer)) {
      out.writeObject(value);
    }
    return buffer.toByteArray();
  }

  public Root decode(byte[] data) throws IOException, ClassNotFoundException {
    try (var in = new ObjectInputStream(new ByteArrayInputStream(data))) {
      return (Root) in.readObject();
    }
  }
}
