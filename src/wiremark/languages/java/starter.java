// /// wiremark
// wire_format = "kryo"
// # Without this, UUIDs, dates, decimals, and a sample's times and enums come as strings.
// logical_types = true
// # Your library goes here, from Maven. `--codec ID@VERSION` replaces $version.
// version = "5.7.1"
// dependencies = ["com.esotericsoftware:kryo:$version"]
// # Or from a checkout (a Maven project, a jar or a folder of classes), by a path from this file:
// # dependencies = ["../my-lib"]
// # `wiremark schema SAMPLE --as java` prints Root. Set-up goes in the constructor, untimed.
// ///
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.UUIDSerializer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;
import plain.Plain;
import plain.Root;
import wiremark.Codec;

class Adapter implements Codec {
  private final Kryo kryo = new Kryo();
  private final Output output = new Output(4096, -1);
  private final Input input = new Input();

  Adapter() {
    Plain.CLASSES.forEach(kryo::register);
    List.of(ArrayList.class, LinkedHashMap.class, double[].class).forEach(kryo::register);
    List.of(byte[].class, BigInteger.class, Instant.class).forEach(kryo::register);
    List.of(BigDecimal.class, LocalDate.class).forEach(kryo::register);
    kryo.register(UUID.class, new UUIDSerializer());
  }

  public byte[] encode(Root value) throws Exception {
    output.setPosition(0);
    kryo.writeObject(output, value); // Call your library here,
    return output.toBytes();
  }

  public Root decode(byte[] data) throws Exception {
    input.setBuffer(data);
    return kryo.readObject(input, Root.class); // and here.
  }
}
