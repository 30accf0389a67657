#include <algorithm>
#include <cmath>

#include "codec.h"

// Calls visit(json, value) on each single value, and throws at a key that no field took.
template <class T, class Visit>
void each_value(const Tree& in, T& value, const std::string& path, Visit visit) {
  if constexpr (worker::is_optional<T>) {
    if (value) each_value(in, *value, path, visit);
  } else if constexpr (worker::is_bare<T>) {
    worker::each_field(value, [&](auto&, auto& member) { each_value(in, member, path, visit); });
  } else if constexpr (worker::is_struct<T>) {
    for (const auto& pair : in.items()) {
      const std::string inner = path + "." + pair.key();
      bool is_known = false;
      worker::each_field(value, [&](auto& field, auto& member) {
        if (field.key != pair.key()) return;
        is_known = true;
        each_value(pair.value(), member, inner, visit);
      });
      if (!is_known) throw std::runtime_error(inner + ": unknown key");
    }
  } else if constexpr (worker::is_map<T>) {
    for (auto& [key, element] : value) each_value(in.at(key), element, path + "." + key, visit);
  } else if constexpr (worker::is_list<T>) {
    if constexpr (!std::is_same_v<typename T::value_type, bool>) {
      for (std::size_t i = 0; i < value.size(); ++i) {
        each_value(in.at(i), value[i], path + "[" + std::to_string(i) + "]", visit);
      }
    }
  } else if (!visit(in, value)) {
    throw std::runtime_error(path + ": the field cannot hold " + in.dump());
  }
}

// Whether the text is a real time, of which `kept` has every digit.
inline bool is_same_time(std::string_view text, std::string_view kept) {
  const worker::Moment given = worker::parse_time(text), held = worker::parse_time(kept);
  const std::string_view local = text.substr(0, 19);
  std::string scratch;
  const worker::Spelling spelling{0, 0, local[10], worker::Zone::kNone};
  return worker::print_time(worker::parse_time(local), spelling, scratch) == local &&
         given.seconds == held.seconds && given.nanos == held.nanos;
}

// The conversion narrows numbers and accepts some wrong text without a word.
template <class T>
bool is_kept(const Tree& in, const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return in.is_number() && std::isfinite(value);
  } else if constexpr (std::is_integral_v<T>) {
    return in == Tree(value) && (value < T{}) == (in.is_number() && in.get<double>() < 0);
  } else if constexpr (worker::is_time<T> || std::is_same_v<T, worker::Timestamp>) {
    return is_same_time(in.get_ref<const std::string&>(), worker::to_text(value));
  } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, worker::Date>) {
    return in == Tree(value);
  } else {
    return true;
  }
}

// The same JSON with each number as a string, which keeps the digits that a double would round.
inline std::string with_numbers_quoted(const std::string& text) {
  std::string quoted;
  for (std::size_t start = 0, end; start < text.size(); start = end) {
    end = start + 1;
    const bool is_number = text[start] == '-' || (text[start] >= '0' && text[start] <= '9');
    if (is_number) end = std::min(text.find_first_not_of("+-.0123456789Ee", end), text.size());
    if (text[start] == '"') {
      while (text.at(end) != '"') end += text[end] == '\\' ? 2 : 1;
      ++end;
    }
    quoted.append(is_number, '"').append(text, start, end - start).append(is_number, '"');
  }
  return quoted;
}

inline Root read_exactly(const std::string& text) {
  const Tree tree = parse(text);
  Root record = tree.get<Root>();
  each_value(tree, record, "$", [](const Tree& in, auto& value) { return is_kept(in, value); });
  if constexpr (worker::kHasDecimalNumbers) {
    each_value(parse(with_numbers_quoted(text)), record, "$", [](const Tree& in, auto& value) {
      if constexpr (worker::is_decimal<std::decay_t<decltype(value)>>) in.get_to(value);
      return true;
    });
  }
  return record;
}

namespace plain {

Root from_json(const std::string& text) { return read_exactly(text); }

std::string to_json(const Root& record) { return dump(::Tree(record)); }

}  // namespace plain
