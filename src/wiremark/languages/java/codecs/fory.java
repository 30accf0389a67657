// /// wiremark
// wire_format = "fory"
// logical_types = true
// version = "1.6.0"
// dependencies = ["org.apache.fory:fory-core:$version"]
// offers = ["peek", "stream", "reuse"]
// note = "Java-only mode; each record describes its classes, as by default"
// # Fory's manual advises this from JDK 25.
// runtime_flags = ["--add-opens=java.base/java.lang.invoke=ALL-UNNAMED"]
// ///
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.fory.Fory;
import org.apache.fory.config.ForyBuilder;
import org.apache.fory.config.UnknownEnumValueStrategy;
import org.apache.fory.io.ForyInputStream;
import org.apache.fory.logging.LoggerFactory;
import org.apache.fory.memory.MemoryBuffer;
import org.apache.fory.serializer.UnknownClass;
import plain.*;
import wiremark.*;

class Adapter implements Codec, Peek, Streams, Reuse {
  private final Fory fory;
  // By name, since a mode that does not offer peek has no such class.
  private final Class<?> last = Class.forName(Root.class.getModule(), "plain.Last");
  private final MemoryBuffer lent = MemoryBuffer.newHeapBuffer(0);

  Adapter() {
    this(Fory.builder());
  }

  Adapter(ForyBuilder builder) {
    // Its logger writes to standard output.
    LoggerFactory.disableLogging();
    if (Plain.HAS_OPEN_ENUMS) {
      builder.withUnknownEnumValueStrategy(UnknownEnumValueStrategy.RETURN_LAST_VARIANT);
    }
    fory =
        builder
            // In cross-language mode, a null in a field not marked nullable can crash the JVM.
            .withXlang(false)
            // The defaults refuse very deep and very wide records.
            .withMaxDepth(256)
            .withMaxTypeFields(2048)
            .withMaxTypeMetaBytes(1 << 18)
            .build();
    Plain.CLASSES.forEach(fory::register);
    // What an enum field is read as when it is skipped.
    fory.register(UnknownClass.UnknownEnum.class);
  }

  public byte[] encode(Root value) {
    return fory.serialize(Plain.bare(value));
  }

  public Root decode(byte[] data) {
    return Plain.wrap(fory.deserialize(data));
  }

  public Object peek(byte[] data) {
    return fory.deserialize(data, last);
  }

  public void encodeStream(Root value, OutputStream out) {
    fory.serialize(out, Plain.bare(value));
  }

  public Root decodeStream(InputStream in) {
    return Plain.wrap(fory.deserialize(new ForyInputStream(in)));
  }

  public void encodeReuse(Root value, ByteBuffer buffer) {
    lent.pointTo(buffer.array(), 0, buffer.capacity());
    lent.writerIndex(0);
    buffer.limit(fory.serialize(lent, Plain.bare(value)).writerIndex());
  }
}
