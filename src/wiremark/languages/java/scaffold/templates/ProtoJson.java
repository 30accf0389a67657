import com.google.protobuf.TypeRegistry;
import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import plain.Mapping;
import plain.Root;

/** Converts records from and to ProtoJSON. Threads can share an instance. */
public final class ProtoJson {
  // An Any can hold what the .proto declares or imports.
  private final TypeRegistry types = TypeRegistry.newBuilder().add(Message.getDescriptor()).build();
  private final JsonFormat.Parser parser = JsonFormat.parser().usingTypeRegistry(types);
  private final JsonFormat.Printer printer =
      JsonFormat.printer().usingTypeRegistry(types).omittingInsignificantWhitespace();

  public byte[] toJson(Root value) throws IOException {
    return printer.print(Mapping.lift(value)).getBytes(StandardCharsets.UTF_8);
  }

  public Root fromJson(byte[] text) throws IOException {
    var message = Message.newBuilder();
    // Unlike new String, a decoder refuses bytes that are not UTF-8.
    var decoded = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(text));
    parser.merge(decoded.toString(), message);
    return Mapping.lower(message.build());
  }
}
