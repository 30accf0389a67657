// /// wiremark
// wire_format = "cereal-binary"
// fixed_schema = "its fields have no tags, so the bytes after that field are read out of step"
// unsafe = "it allocates any length that the bytes declare, and has no limit to set"
// version = "1.3.2"
// dependencies = ["cereal=$version"]
// offers = ["stream"]
// logical_types = true
// build_environment.CMAKE_PACKAGE = "cereal"
// build_environment.CMAKE_TARGET = "cereal::cereal"
// ///
#include <cereal/archives/binary.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include "codec.h"

// cereal reads any number as an enum, even one that only a newer writer knows.
template <class T>
void replace_unknown(T& value) {
  if constexpr (std::is_enum_v<T>) {
    const bool is_known = static_cast<std::size_t>(value) < worker::Symbols<T>::all.size();
    if (!is_known) value = worker::kFallback<T>.value_or(value);
  } else if constexpr (worker::is_optional<T>) {
    if (value) replace_unknown(*value);
  } else if constexpr (worker::is_list<T>) {
    for (auto&& element : value) replace_unknown(element);
  } else if constexpr (worker::is_map<T>) {
    for (auto& pair : value) replace_unknown(pair.second);
  }
}

namespace plain {
template <class Archive, class T, class = std::enable_if_t<worker::is_struct<T>>>
void serialize(Archive& archive, T& value) {
  const worker::Level<T> level;
  worker::each_field(value, [&](const worker::Field& field, auto& member) {
    archive(cereal::make_nvp(field.key.data(), member));
    if constexpr (worker::kHasFallbacks && Archive::is_loading::value) ::replace_unknown(member);
  });
}
}  // namespace plain

// cereal knows std::chrono. A uuid or a decimal is its bytes, or its text in a text archive.
namespace worker {
template <class T>
constexpr bool is_custom = std::is_same_v<T, Uuid> || is_decimal<T>;
template <class Archive>
constexpr bool is_text_archive = cereal::traits::is_text_archive<Archive>::value;

template <class Archive, class T>
std::enable_if_t<is_custom<T> && !is_text_archive<Archive>> serialize(Archive& archive, T& value) {
  if constexpr (is_decimal<T>) {
    archive(cereal::binary_data(&value.units, sizeof value.units));
    if constexpr (is_wide_decimal<T>) archive(value.scale);
  } else {
    archive(cereal::binary_data(value.bytes.data(), value.bytes.size()));
  }
}

template <class Archive, class T>
std::enable_if_t<is_custom<T> && is_text_archive<Archive>, std::string> save_minimal(
    const Archive&, const T& value) {
  return std::string(to_text(value));
}

// cereal tests this signature with a wrapper in place of the value.
template <class Archive, class T,
          class Value = typename cereal::traits::strip_minimal<std::decay_t<T>>::type>
std::enable_if_t<is_custom<Value> && is_text_archive<Archive>> load_minimal(
    const Archive&, T&& value, const std::string& text) {
  from_text(text, value);
}
}  // namespace worker

// An archive serves one record. It may parse in its constructor and flush in its destructor.
template <class Output, class Input>
struct Cereal {
  worker::Sink sink;
  worker::Source source;

  void write(const Root& root, std::ostream& out) { Output{out}(root); }

  template <class T = Root>
  T read(std::istream& in) {
    T value;
    Input{in}(value);
    return value;
  }

  std::string encode(const Root& root) {
    write(root, sink.open());
    return std::string(sink.written());
  }

  Root decode(const std::string& data) { return read(source.open(data)); }
  void encode_stream(const Root& root, std::ostream& out) { write(root, out); }
  Root decode_stream(std::istream& in) { return read(in); }
};

using Adapter = Cereal<cereal::BinaryOutputArchive, cereal::BinaryInputArchive>;
