// /// wiremark
// wire_format = "protobuf"
// core = true
// version = "4.36.2"
// dependencies = ["com.google.protobuf:protobuf-java:$version"]
// idl = "proto"
// generate = [["protoc", "--java_out=.", "schema.proto"]]
// threads = "shared"
// ///
import java.io.IOException;
import plain.Mapping;
import plain.Root;
import wiremark.Codec;

class Adapter implements Codec {
  public byte[] encode(Root value) {
    return Mapping.lift(value).toByteArray();
  }

  public Root decode(byte[] data) throws IOException {
    return Mapping.lower(pb.Root.parseFrom(data));
  }
}
