// The text of the values that JSON has no type for.
#pragma once

#include "values.h"

namespace worker {

template <class T>
constexpr bool is_textual =
    std::is_same_v<T, Bytes> || std::is_same_v<T, Timestamp> || std::is_enum_v<T> ||
    std::is_same_v<T, Uuid> || std::is_same_v<T, Date> || is_time<T> || is_decimal<T>;

std::string_view print_time(Moment moment, Spelling spelling, std::string& scratch);
Moment parse_time(std::string_view text);
std::string_view print_decimal(__int128 units, int scale, std::string& scratch);
WideDecimal<> parse_decimal(std::string_view text);
// A decimal's units at another scale. It throws if that loses a digit.
std::int64_t rescaled(const WideDecimal<>& value, int scale);

// The result of each `to_text` may lie in `scratch`.

std::string_view to_text(const Bytes& value, std::string& scratch);
std::string_view to_text(Timestamp value, std::string& scratch);
std::string_view to_text(const Uuid& value, std::string& scratch);
std::string_view to_text(Date value, std::string& scratch);

template <class T, class = std::enable_if_t<std::is_enum_v<T> || is_time<T> || is_decimal<T>>>
std::string_view to_text(const T& value, std::string& scratch) {
  if constexpr (is_time<T>) {
    return print_time(value.moment(), T::spelling, scratch);
  } else if constexpr (is_decimal<T>) {
    return print_decimal(value.units, value.scale, scratch);
  } else {
    return Symbols<T>::all.at(static_cast<std::size_t>(value));
  }
}

// The result is valid until this thread's next call.
template <class T>
std::string_view to_text(const T& value) {
  thread_local std::string scratch;
  return to_text(value, scratch);
}

void from_text(std::string_view text, Bytes& value);
void from_text(std::string_view text, Timestamp& value);
void from_text(std::string_view text, Uuid& value);
void from_text(std::string_view text, Date& value);

template <class T>
T as_decimal(const WideDecimal<>& value) {
  if constexpr (is_wide_decimal<T>) {
    return {value.units, value.scale};
  } else {
    return T(rescaled(value, T::scale));
  }
}

template <class T, class = std::enable_if_t<std::is_enum_v<T> || is_time<T> || is_decimal<T>>>
void from_text(std::string_view text, T& value) {
  if constexpr (is_time<T>) {
    value = T(parse_time(text));
  } else if constexpr (is_decimal<T>) {
    value = as_decimal<T>(parse_decimal(text));
  } else {
    std::size_t index = 0;
    while (index < Symbols<T>::all.size() && Symbols<T>::all[index] != text) ++index;
    const bool is_known = index < Symbols<T>::all.size();
    if (!is_known && !kFallback<T>) throw std::runtime_error("not a symbol of the enum");
    value = is_known ? static_cast<T>(index) : *kFallback<T>;
  }
}

template <class T>
T from_text(std::string_view text) {
  T value;
  from_text(text, value);
  return value;
}

}  // namespace worker
