// /// wiremark
// wire_format = "protobuf"
// core = true
// usual = true
// version = "7.35.1"
// dependencies = ["libprotobuf=$version"]
// offers = ["own", "peek", "stream", "reuse"]
// idl = "proto"
// generate = [["protoc", "--cpp_out=.", "schema.proto"]]
// build_environment.LDLIBS = "-lprotobuf -labsl_*"
// build_environment.CMAKE_PACKAGE = "protobuf"
// build_environment.CMAKE_TARGET = "protobuf::libprotobuf"
// ///
#ifdef WIREMARK_WORKER
// Generated code includes these. Named here, they are precompiled.
#include <google/protobuf/generated_message_bases.h>
#include <google/protobuf/generated_message_tctable_impl.h>
#include <google/protobuf/map_entry.h>
#include <google/protobuf/reflection_ops.h>
#include <google/protobuf/timestamp.pb.h>
#include <google/protobuf/wire_format.h>
#endif

#include "mapping.h"

struct Adapter {
  using Message = mapping::pb::Root;

  // A message that is used again keeps the memory of its strings and lists.
  Message lifted, parsed;
  mapping::pb::Last peeked;
  // A new message is cheapest in an arena that starts in a block of ours.
  static constexpr std::size_t kBlockBytes = 1 << 20;
  std::unique_ptr<char[]> block{new char[kBlockBytes]};
  google::protobuf::Arena arena{block.get(), kBlockBytes};

  static void check(bool done) {
    if (!done) throw std::runtime_error("protobuf refused the message");
  }

  const Message& refill(const Root& root) {
    lifted.Clear();
    mapping::lift(root, lifted);
    return lifted;
  }

  Message lift(const Root& root) { return refill(root); }
  Root lower(const Message& own) { return lowered(own); }

  template <class Plain = Root, class Parsed>
  static Plain lowered(const Parsed& message) {
    Plain value;
    mapping::lower(message, value);
    return value;
  }

  std::string encode(const Root& root) { return refill(root).SerializeAsString(); }
  std::string encode_own(const Message& own) { return own.SerializeAsString(); }

  Root decode(const std::string& data) {
    check(parsed.ParseFromString(data));
    return lowered(parsed);
  }

  const Message& decode_own(const std::string& data) {
    arena.Reset();
    Message* own = google::protobuf::Arena::Create<Message>(&arena);
    check(own->ParseFromString(data));
    return *own;
  }

  // The parser has no setting to drop the fields that it skips: it keeps them as unknown ones.
  Last peek(const std::string& data) {
    check(peeked.ParseFromString(data));
    return lowered<Last>(peeked);
  }

  void encode_stream(const Root& root, std::ostream& out) {
    check(refill(root).SerializeToOstream(&out));
  }

  Root decode_stream(std::istream& in) {
    check(parsed.ParseFromIstream(&in));
    return lowered(parsed);
  }

  std::string_view encode_reuse(const Root& root, std::string& buffer) {
    check(refill(root).AppendToString(&buffer));
    return buffer;
  }
};
