// What plain types are made of, and how code that is generic over them finds their fields.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "logical.h"

namespace worker {

using Bytes = std::vector<std::uint8_t>;
using Timestamp = std::chrono::time_point<std::chrono::system_clock, std::chrono::microseconds>;

// What a value is in JSON, where bytes, uuids and times are strings.
enum class Kind { kAny, kBool, kNumber, kString, kList, kObject };

struct Field {
  // A NUL follows it.
  std::string_view key;
  // JSON leaves it out when it is absent, and does not write null.
  bool omitted;
  Kind kind;
};

// `Fields<T>::pointers` has the pointers to the members of a struct in this form.
template <auto... kMembers>
struct Pointers {};

// In fields.h, for each struct: `all`, its fields, and `each`, which calls visit(field, member) on
// every one of them.
template <class T>
struct Fields;

// In fields.h, for each enum: `all`, in the order of its values.
template <class T>
struct Symbols;

// What a reader takes for a symbol that it does not know, if the enum has such a member.
template <class T>
constexpr std::optional<T> kFallback = std::nullopt;

// In fields.h, for each struct that names a deeply nested container: `type`, the container.
template <class T>
struct Unnamed {};

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;
template <class T>
constexpr bool is_optional<std::unique_ptr<T>> = true;

template <class T>
constexpr bool is_list = false;
template <class T>
constexpr bool is_list<std::vector<T>> = !std::is_same_v<T, std::uint8_t>;

template <class T>
constexpr bool is_map = false;
template <class T>
constexpr bool is_map<std::map<std::string, T>> = true;

template <class T>
constexpr bool is_struct = false;

// Whether a struct is written as its one present field, with no object around it.
template <class T>
constexpr bool is_bare = false;

// Makes an optional present, and gives its value.
template <class T>
T& emplace(std::optional<T>& slot) {
  return slot.emplace();
}

template <class T>
T& emplace(std::unique_ptr<T>& slot) {
  return *(slot = std::make_unique<T>());
}

// Adds an element to a list, and has read(element) fill it.
template <class T, class Read>
void append(std::vector<T>& list, Read&& read) {
  if constexpr (std::is_same_v<T, bool>) {
    bool element = false;
    read(element);
    list.push_back(element);
  } else {
    read(list.emplace_back());
  }
}

// Adds an entry to a map, fastest if its key is the greatest so far, and gives its value.
template <class T>
T& entry(std::map<std::string, T>& map, std::string_view key) {
  return map.try_emplace(map.end(), std::string(key))->second;
}

template <class T, class Visit>
void each_field(T& value, Visit&& visit) {
  Fields<std::remove_const_t<T>>::each(value, visit);
}

// Whether a field is written, or left out as absent.
template <class T>
bool is_written(const Field& field, const T& member) {
  if constexpr (is_optional<T>) return member || !field.omitted;
  return true;
}

// Calls read(member) on the field with this key, if there is one. The search starts at `next`,
// which it moves on, so that keys that come in order cost one comparison each. `first` visits the
// fields from an index on until one is taken, and gives the next index or else 0.
template <class T, class Read>
void read_field(T& value, std::string_view key, std::size_t& next, Read&& read) {
  auto attempt = [&](const Field& field, auto& member) __attribute__((always_inline)) {
    return key == field.key && (read(member), true);
  };
  for (std::size_t from = next; !(next = Fields<T>::first(value, from, attempt)) && from;) from = 0;
}

// Calls read(member) on the field of a bare struct that holds values of this kind.
template <class T, class Read>
void read_bare(T& value, Kind kind, Read&& read) {
  auto attempt = [&](const Field& field, auto& member) {
    return (field.kind == kind || field.kind == Kind::kAny) && (read(member), true);
  };
  if (!Fields<T>::first(value, 0, attempt)) throw std::runtime_error("a value of the wrong kind");
}

}  // namespace worker
