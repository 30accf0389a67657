// /// wiremark
// wire_format = "json"
// core = true
// version = "4.6.11"
// dependencies = ["simdjson=$version"]
// offers = ["peek", "reuse"]
// keys.bare = ["root", "mixed"]
// build_environment.LDLIBS = "-lsimdjson"
// logical_types = true
// build_environment.CMAKE_PACKAGE = "simdjson"
// build_environment.CMAKE_TARGET = "simdjson::simdjson"
// ///
#include <simdjson.h>

#include <cmath>

#include "codec.h"

struct Adapter {
  using Kind = worker::Kind;
  using Type = simdjson::ondemand::json_type;
  using Value = simdjson::ondemand::value;

  simdjson::ondemand::parser parser;
  simdjson::builder::string_builder out;
  std::string padded, scratch;

  // The builder leaves the commas to its caller.
  void separate(bool& first) {
    if (!first) out.append_comma();
    first = false;
  }

  template <class T>
  void write_pair(std::string_view key, const T& value, bool& first) {
    separate(first);
    out.escape_and_append_with_quotes(key);
    out.append_colon();
    write(value);
  }

  template <class T>
  void write(const T& value) {
    bool first = true;
    if constexpr (worker::is_optional<T>) {
      value ? write(*value) : out.append_null();
    } else if constexpr (worker::is_bare<T>) {
      worker::each_field(value, [&](auto& field, auto& member) {
        if (worker::is_written(field, member)) write(member);
      });
    } else if constexpr (worker::is_struct<T>) {
      out.start_object();
      worker::each_field(value, [&](auto& field, auto& member) {
        if (worker::is_written(field, member)) write_pair(field.key, member, first);
      });
      out.end_object();
    } else if constexpr (worker::is_map<T>) {
      out.start_object();
      for (const auto& [key, element] : value) write_pair(key, element, first);
      out.end_object();
    } else if constexpr (worker::is_list<T>) {
      out.start_array();
      for (const typename T::value_type& element : value) separate(first), write(element);
      out.end_array();
    } else if constexpr (worker::is_decimal_number<T>) {
      out.append_raw(worker::to_text(value, scratch));
    } else if constexpr (worker::is_textual<T>) {
      out.escape_and_append_with_quotes(worker::to_text(value, scratch));
    } else if constexpr (std::is_same_v<T, std::string>) {
      out.escape_and_append_with_quotes(value);
    } else if constexpr (std::is_floating_point_v<T>) {
      // The builder does not check, and would write some finite number.
      if (!std::isfinite(value)) throw std::runtime_error("JSON has no NaN or infinity");
      out.append(value);
    } else {
      out.append(value);
    }
  }

  static Kind kind(Type type) {
    if (type == Type::array) return Kind::kList;
    if (type == Type::object) return Kind::kObject;
    return type == Type::string    ? Kind::kString
           : type == Type::boolean ? Kind::kBool
                                   : Kind::kNumber;
  }

  // `in` is a value or the document, since a scalar at the root cannot be had as a value.
  template <class In, class T>
  static void read(In& in, T& value) {
    const worker::Level<T> level;
    if constexpr (worker::is_optional<T>) {
      if (!in.is_null().value()) read(in, worker::emplace(value));
    } else if constexpr (worker::is_bare<T>) {
      worker::read_bare(value, kind(in.type()), [&](auto& member) { read(in, member); });
    } else if constexpr (worker::is_struct<T> || worker::is_map<T>) {
      std::size_t next = 0;
      for (simdjson::ondemand::field pair : in.get_object()) {
        // Unescaping copies the key, and few keys need it.
        std::string_view key = pair.escaped_key();
        if (key.find('\\') != key.npos) key = pair.unescaped_key().value();
        if constexpr (worker::is_map<T>) {
          read(pair.value(), worker::entry(value, key));
        } else {
          worker::read_field(value, key, next, [&](auto& member) { read(pair.value(), member); });
        }
      }
    } else if constexpr (worker::is_list<T>) {
      for (Value item : in.get_array()) {
        worker::append(value, [&](auto& element) { read(item, element); });
      }
    } else if constexpr (worker::is_decimal_number<T>) {
      // A number's token has all its digits, and any spaces after them.
      const std::string_view token =
          in.type() == Type::string ? in.get_string().value() : in.raw_json_token();
      worker::from_text(token.substr(0, token.find_last_not_of(" \t\r\n") + 1), value);
    } else if constexpr (worker::is_textual<T>) {
      worker::from_text(in.get_string().value(), value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = in.get_string().value();
    } else if constexpr (std::is_floating_point_v<T>) {
      value = in.get_double().value();
    } else {
      value = in.template get<T>().value();
    }
  }

  // The result is valid until the next call.
  std::string_view write_record(const Root& root) {
    out.clear();
    write(root);
    return out.view().value();
  }

  std::string encode(const Root& root) { return std::string(write_record(root)); }

  // The builder has a buffer of its own, which stands in for the caller's.
  std::string_view encode_reuse(const Root& root, const std::string&) { return write_record(root); }

  // The parser reads past the end of its input, so that is copied to where there is room.
  template <class T = Root>
  T decode(const std::string& data) {
    if (padded.capacity() < data.size() + simdjson::SIMDJSON_PADDING) {
      padded.reserve(data.size() + simdjson::SIMDJSON_PADDING);
    }
    padded = data;
    simdjson::ondemand::document document = parser.iterate(padded, padded.capacity());
    T value;
    read(document, value);
    if (!document.at_end()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
    return value;
  }

  // A value that is not asked for is skipped, not parsed.
  Last peek(const std::string& data) { return decode<Last>(data); }
};
