package reference;

import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import plain.Floor;
import plain.Root;
import wiremark.Codec;
import wiremark.FloorInput;

/** A codec as JMH would time it. */
@State(Scope.Thread)
public class Reference {
  private Codec codec;
  private Root value;
  private byte[] data;

  @Setup
  public void setUp() throws Exception {
    var constructor = Class.forName("Adapter").getDeclaredConstructor();
    constructor.setAccessible(true);
    codec = (Codec) constructor.newInstance();
    value = Floor.read(new FloorInput(Files.readAllBytes(Path.of(System.getenv("RECORD")))));
    data = codec.encode(value);
  }

  @Benchmark
  public byte[] encode() throws Exception {
    return codec.encode(value);
  }

  @Benchmark
  public Root decode() throws Exception {
    return codec.decode(data);
  }
}
