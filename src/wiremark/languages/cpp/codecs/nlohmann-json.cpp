// /// wiremark
// wire_format = "json"
// threads = "shared"
// core = true
// usual = true
// version = "3.12.0"
// dependencies = ["nlohmann_json=$version"]
// offers = ["peek", "stream"]
// keys.bare = ["root", "mixed"]
// logical_types = true
// build_environment.CMAKE_PACKAGE = "nlohmann_json"
// build_environment.CMAKE_TARGET = "nlohmann_json::nlohmann_json"
// ///
#include <nlohmann/json.hpp>

using Tree = nlohmann::json;

#ifdef WIREMARK_WORKER
std::string dump(const Tree& tree);
void dump_to(const Tree& tree, std::ostream& out);
Tree parse(const std::string& data);
Tree parse_from(std::istream& in);
Tree parse_only(std::string_view key, const std::string& data);
#endif

#ifdef WIREMARK_ONCE
std::string dump(const Tree& tree) { return tree.dump(); }
void dump_to(const Tree& tree, std::ostream& out) { out << tree; }
Tree parse(const std::string& data) { return Tree::parse(data); }
Tree parse_from(std::istream& in) { return Tree::parse(in); }

// The parser's callback keeps the root's other fields out of the tree.
Tree parse_only(std::string_view key, const std::string& data) {
  return Tree::parse(data, [key](int depth, Tree::parse_event_t event, Tree& parsed) {
    return depth != 1 || event != Tree::parse_event_t::key || parsed.get_ref<std::string&>() == key;
  });
}
#endif

#include "codec.h"
#include "numbers.h"

inline std::string print_double(double number) { return dump(number); }
using Decimals = worker::DecimalNumbers<print_double>;

inline worker::WideDecimal<> decimal_of(const Tree& in) {
  if (in.is_number_unsigned()) return {in.get<std::uint64_t>()};
  if (in.is_number_integer()) return {in.get<std::int64_t>()};
  return Decimals::of_double(in.get<double>());
}

inline worker::Kind kind_of(const Tree& in) {
  using worker::Kind;
  if (in.is_structured()) return in.is_array() ? Kind::kList : Kind::kObject;
  return in.is_string() ? Kind::kString : in.is_boolean() ? Kind::kBool : Kind::kNumber;
}

// Lists, maps, strings and numbers are left to the library.
namespace nlohmann {
// What NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE expands to, except that an optional field may be absent.
// The macro itself takes only keys that are identifiers, and at most 63 of them.
template <class T>
struct adl_serializer<T, std::enable_if_t<worker::is_struct<T> && !worker::is_bare<T>>> {
  static void to_json(Tree& out, const T& value) {
    out = Tree::object();
    worker::each_field(value, [&](auto& field, auto& member) {
      if (worker::is_written(field, member)) out[field.key] = member;
    });
  }

  static void from_json(const Tree& in, T& value) {
    const worker::Level<T> level;
    if (!in.is_object()) throw std::runtime_error("a value of the wrong type");
    worker::each_field(value, [&](auto& field, auto& member) {
      if constexpr (worker::is_optional<std::decay_t<decltype(member)>>) {
        if (const auto found = in.find(field.key); found != in.end()) found->get_to(member);
      } else {
        in.at(field.key).get_to(member);
      }
    });
  }
};

template <class T>
struct adl_serializer<T, std::enable_if_t<worker::is_bare<T>>> {
  static void to_json(Tree& out, const T& value) {
    worker::each_field(value, [&](auto& field, auto& member) {
      if (worker::is_written(field, member)) out = member;
    });
  }

  static void from_json(const Tree& in, T& value) {
    const worker::Level<T> level;
    worker::read_bare(value, kind_of(in), [&](auto& member) { in.get_to(member); });
  }
};

// Release 3.12 can write a std::optional, but not read one.
template <class T>
struct adl_serializer<T, std::enable_if_t<worker::is_optional<T>>> {
  static void to_json(Tree& out, const T& value) {
    if (value) out = *value;
  }

  static void from_json(const Tree& in, T& value) {
    if (!in.is_null()) in.get_to(worker::emplace(value));
  }
};

template <class T>
struct adl_serializer<T, std::void_t<typename worker::Unnamed<T>::type>> {
  using Container = typename worker::Unnamed<T>::type;
  static void to_json(Tree& out, const Container& value) { out = value; }
  static void from_json(const Tree& in, Container& value) { in.get_to(value); }
};

template <class T>
struct adl_serializer<T, std::enable_if_t<worker::is_textual<T>>> {
  static void to_json(Tree& out, const T& value) {
    if constexpr (worker::is_decimal_number<T>) {
      Decimals::write(value.units, value.scale, [&](auto held) { out = held; });
    } else {
      out = worker::to_text(value);
    }
  }

  static void from_json(const Tree& in, T& value) {
    if constexpr (worker::is_decimal_number<T>) {
      if (in.is_number()) return void(value = worker::as_decimal<T>(decimal_of(in)));
    }
    worker::from_text(in.get_ref<const std::string&>(), value);
  }
};
}  // namespace nlohmann

struct Adapter {
  std::string encode(const Root& root) { return dump(Tree(root)); }
  Root decode(const std::string& data) { return parse(data).get<Root>(); }
  void encode_stream(const Root& root, std::ostream& out) { dump_to(Tree(root), out); }
  Root decode_stream(std::istream& in) { return parse_from(in).get<Root>(); }

  Last peek(const std::string& data) {
    return parse_only(worker::Fields<Last>::all[0].key, data).get<Last>();
  }
};
