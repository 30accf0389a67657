Adapter& this_thread_codec() {
  thread_local Adapter codec;
  return codec;
}

namespace plain {

std::string encode(const Root& record) { return this_thread_codec().encode(record); }

Root decode(const std::string& data) { return this_thread_codec().decode(data); }

}  // namespace plain
