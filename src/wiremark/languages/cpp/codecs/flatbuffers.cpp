// /// wiremark
// wire_format = "flatbuffers"
// version = "25.2.10"
// dependencies = ["flatbuffers=$version"]
// offers = ["own", "peek", "reuse"]
// note = "decoding runs the verifier, and peeking trusts the bytes"
// idl = "fbs"
// generate = [[
//   "flatc", "--cpp", "--scoped-enums", "--no-emit-min-max-enum-values", "--gen-object-api",
//   "schema.fbs",
// ]]
// build_environment.CMAKE_PACKAGE = "flatbuffers"
// build_environment.CMAKE_TARGET = "flatbuffers::flatbuffers"
// ///
#include <flatbuffers/flatbuffers.h>

#include "mapping.h"

struct Adapter {
  flatbuffers::FlatBufferBuilder builder;

  std::string_view finish(flatbuffers::Offset<fb::Root> root) {
    builder.Finish(root);
    return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
  }

  // C++ checks no bounds, so only the verifier makes bytes from elsewhere safe to read.
  static const fb::Root& verified(const std::string& data) {
    flatbuffers::Verifier::Options options;
    // The defaults refuse more than 64 levels or a million tables.
    options.max_depth = worker::kMostLevels;
    options.max_tables = data.size();
    const auto* start = reinterpret_cast<const std::uint8_t*>(data.data());
    flatbuffers::Verifier verifier(start, data.size(), options);
    if (!fb::VerifyRootBuffer(verifier)) throw std::runtime_error("the verifier refused the bytes");
    return *fb::GetRoot(start);
  }

  // The result is valid until the next call.
  std::string_view build(const Root& root) {
    builder.Clear();
    return finish(mapping::write_Root(builder, root));
  }

  std::string encode(const Root& root) { return std::string(build(root)); }

  // The builder writes backwards into a buffer of its own, so the caller's goes unused.
  std::string_view encode_reuse(const Root& root, const std::string&) { return build(root); }

  Root decode(const std::string& data) {
    Root root;
    mapping::read(verified(data), root);
    return root;
  }

  Last peek(const std::string& data) {
    Last last;
    mapping::read(*fb::GetRoot(data.data()), last);
    return last;
  }

  std::string encode_own(const fb::RootT& own) {
    builder.Clear();
    return std::string(finish(fb::Root::Pack(builder, &own)));
  }

  fb::RootT decode_own(const std::string& data) {
    fb::RootT own;
    verified(data).UnPackTo(&own);
    return own;
  }

  // These two are never timed, so they can go by way of bytes.
  fb::RootT lift(const Root& root) { return decode_own(encode(root)); }
  Root lower(const fb::RootT& own) { return decode(encode_own(own)); }
};
