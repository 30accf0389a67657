// /// wiremark
// wire_format = "kryo"
// core = true
// version = "5.7.1"
// dependencies = ["com.esotericsoftware:kryo:$version"]
// ///
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import plain.Plain;
import plain.Root;
import wiremark.Codec;

class Adapter implements Codec {
  private final Kryo kryo = new Kryo();
  // Kryo's manual advises reusing these; -1 lets the buffer grow as far as it must.
  private final Output output = new Output(4096, -1);
  private final Input input = new Input();

  Adapter() {
    // Kryo requires registration by default.
    Plain.CLASSES.forEach(kryo::register);
    List.of(ArrayList.class, LinkedHashMap.class, double[].class, byte[].class)
        .forEach(kryo::register);
    List.of(BigInteger.class, Instant.class).forEach(kryo::register);
  }

  public byte[] encode(Root value) {
    output.reset();
    kryo.writeObject(output, value);
    return output.toBytes();
  }

  public Root decode(byte[] data) {
    input.setBuffer(data);
    return kryo.readObject(input, Root.class);
  }
}
