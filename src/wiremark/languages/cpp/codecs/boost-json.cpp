// /// wiremark
// wire_format = "json"
// version = "1.91.0"
// dependencies = ["libboost-headers=$version"]
// offers = ["peek", "stream", "reuse"]
// keys.bare = ["root", "mixed"]
// logical_types = true
// ///
#include <boost/json.hpp>

#ifdef WIREMARK_ONCE
#include <boost/json/src.hpp>
#endif

#include "codec.h"
#include "numbers.h"

namespace json = boost::json;

// The library's faster way, direct conversion, builds no tree. But it takes only the types that it
// knows and those of BOOST_DESCRIBE_STRUCT and BOOST_DESCRIBE_ENUM, and it writes every field.
namespace direct {
constexpr std::size_t kMostNames = 52;  // The macros' limit.
// Each place where a type is used gets a parser of its own, so a large schema would not compile.
constexpr std::size_t kTooMany = 1000;

// Whether a field may be left out. In a list or a map, the parser does not clear an optional struct
// between elements, so a field that is left out would get the value of the element before.
enum Fields { kAny, kAnyUnlessInOptional, kAll };

// The places in a T, or kTooMany if it cannot be converted directly.
template <class T, Fields kFields>
constexpr std::size_t count();

template <class T, Fields kFields>
constexpr std::size_t places = std::min(count<T, kFields>(), kTooMany);

template <class T, Fields kFields>
constexpr bool takes = places<T, kFields> < kTooMany;

constexpr bool is_name(std::string_view name) { return name.find('\0') == name.npos; }

template <class T, Fields kFields, auto... kMembers>
constexpr std::size_t count_fields(worker::Pointers<kMembers...>) {
  if constexpr (sizeof...(kMembers) == 0 || sizeof...(kMembers) > kMostNames) {
    return kTooMany;
  } else {
    for (const worker::Field& field : worker::Fields<T>::all) {
      if (!is_name(field.key) || (kFields == kAll && field.omitted)) return kTooMany;
    }
    return (1 + ... + places<std::decay_t<decltype(std::declval<T>().*kMembers)>, kFields>);
  }
}

template <class T, Fields kFields>
constexpr std::size_t count() {
  if constexpr (worker::kHasRecursion || worker::is_bare<T> ||
                std::is_same_v<T, std::vector<bool>>) {
    return kTooMany;
  } else if constexpr (worker::is_struct<T>) {
    return count_fields<T, kFields>(typename worker::Fields<T>::pointers());
  } else if constexpr (worker::is_map<T>) {
    return 1 + places<typename T::mapped_type, std::max(kFields, kAnyUnlessInOptional)>;
  } else if constexpr (worker::is_list<T>) {
    return 1 + places<typename T::value_type, std::max(kFields, kAnyUnlessInOptional)>;
  } else if constexpr (worker::is_optional<T>) {
    return 1 + places < typename T::value_type, kFields == kAny ? kAny : kAll > ;
  } else if constexpr (std::is_enum_v<T>) {
    for (const std::string_view symbol : worker::Symbols<T>::all) {
      if (!is_name(symbol)) return kTooMany;
    }
    return worker::Symbols<T>::all.size() <= kMostNames ? 1 : kTooMany;
  } else {
    return worker::is_textual<T> ? kTooMany : 1;
  }
}

template <class T, auto kMember, std::size_t kIndex>
struct Member {
  static constexpr auto pointer = kMember;
  static constexpr const char* name = worker::Fields<T>::all[kIndex].key.data();
  static constexpr unsigned modifiers = boost::describe::mod_public;
};

template <class T, std::size_t kIndex>
struct Symbol {
  static constexpr T value = static_cast<T>(kIndex);
  static constexpr const char* name = worker::Symbols<T>::all[kIndex].data();
};

template <class T, auto... kMembers, std::size_t... kIndex>
boost::mp11::mp_list<Member<T, kMembers, kIndex>...> members(worker::Pointers<kMembers...>,
                                                             std::index_sequence<kIndex...>);

template <class T, std::size_t... kIndex>
boost::mp11::mp_list<Symbol<T, kIndex>...> symbols(std::index_sequence<kIndex...>);

template <class T>
using Nothing = std::enable_if_t<worker::is_struct<T>, boost::mp11::mp_list<>>;
}  // namespace direct

// What those macros declare. They themselves take only names that are identifiers.
namespace plain {
template <class T, class Fields = worker::Fields<T>>
auto boost_public_member_descriptor_fn(T**)
    -> decltype(direct::members<T>(typename Fields::pointers(),
                                   std::make_index_sequence<Fields::all.size()>()));
template <class T>
direct::Nothing<T> boost_protected_member_descriptor_fn(T**);
template <class T>
direct::Nothing<T> boost_private_member_descriptor_fn(T**);
template <class T>
direct::Nothing<T> boost_base_descriptor_fn(T**);
template <class T>
auto boost_enum_descriptor_fn(T**)
    -> decltype(direct::symbols<T>(std::make_index_sequence<worker::Symbols<T>::all.size()>()));
}  // namespace plain

// For the other way, through a tree. Containers, std::optional, strings and numbers are left to the
// library, and a struct is converted as the library converts a described one.
namespace boost::json {
inline std::string print_double(double number) { return serialize(value(number)); }
using Decimals = worker::DecimalNumbers<print_double>;

inline worker::Kind kind_of(const value& in) {
  using worker::Kind;
  if (in.is_structured()) return in.is_array() ? Kind::kList : Kind::kObject;
  return in.is_string() ? Kind::kString : in.is_bool() ? Kind::kBool : Kind::kNumber;
}

inline worker::WideDecimal<> decimal_of(const value& in) {
  if (in.is_uint64()) return {in.get_uint64()};
  if (in.is_int64()) return {in.get_int64()};
  if (in.is_double()) return Decimals::of_double(in.get_double());
  return worker::parse_decimal(in.as_string());
}

template <class T>
constexpr bool is_custom = worker::is_struct<T> || worker::is_textual<T>;
template <class T>
constexpr bool is_custom<std::unique_ptr<T>> = true;

template <class T>
std::enable_if_t<is_custom<T>> tag_invoke(value_from_tag, value& out, const T& from) {
  if constexpr (worker::is_optional<T>) {
    if (from) value_from(*from, out);
  } else if constexpr (worker::is_bare<T>) {
    worker::each_field(from, [&](auto& field, auto& member) {
      if (worker::is_written(field, member)) value_from(member, out);
    });
  } else if constexpr (worker::is_struct<T>) {
    object& pairs = out.emplace_object();
    pairs.reserve(worker::Fields<T>::all.size());
    worker::each_field(from, [&](auto& field, auto& member) {
      if (!worker::is_written(field, member)) return;
      pairs.emplace(field.key, value_from(member, pairs.storage()));
    });
  } else if constexpr (worker::is_decimal_number<T>) {
    Decimals::write(from.units, from.scale, [&](auto held) { value_from(held, out); });
  } else {
    out.emplace_string().assign(worker::to_text(from));
  }
}

template <class T>
std::enable_if_t<is_custom<T>, T> tag_invoke(value_to_tag<T>, const value& in) {
  const auto read = [](const value& held, auto& member) {
    member = value_to<std::decay_t<decltype(member)>>(held);
  };
  T to;
  if constexpr (worker::is_optional<T>) {
    if (!in.is_null()) read(in, worker::emplace(to));
  } else if constexpr (worker::is_bare<T>) {
    worker::read_bare(to, kind_of(in), [&](auto& member) { read(in, member); });
  } else if constexpr (worker::is_struct<T>) {
    const object& pairs = in.as_object();
    worker::each_field(to, [&](auto& field, auto& member) {
      if constexpr (worker::is_optional<std::decay_t<decltype(member)>>) {
        if (const value* held = pairs.if_contains(field.key)) read(*held, member);
      } else {
        read(pairs.at(field.key), member);
      }
    });
  } else if constexpr (worker::is_decimal_number<T>) {
    to = worker::as_decimal<T>(decimal_of(in));
  } else {
    worker::from_text(in.as_string(), to);
  }
  return to;
}
}  // namespace boost::json

struct Adapter {
  static constexpr std::size_t kBlockBytes = 1 << 20, kChunkBytes = 4096;

  static json::parse_options options() {
    json::parse_options options;
    // By default a parsed double may be off in its last bits, and 32 levels are the most.
    options.numbers = json::number_precision::precise;
    options.max_depth = worker::kMostLevels;
    return options;
  }

  // As the manual advises, a tree lives in a monotonic resource, and these serve every call.
  std::unique_ptr<unsigned char[]> block{new unsigned char[kBlockBytes]};
  json::monotonic_resource memory{block.get(), kBlockBytes};
  json::parser parser{{}, options()};
  json::serializer serializer;
  std::string text;

  // Calls put with each piece of the text.
  template <class Put>
  void write(const Root& root, Put put) {
    const auto drain = [&](const auto& source) {
      char chunk[kChunkBytes];
      for (serializer.reset(&source); !serializer.done();) put(serializer.read(chunk));
    };
    if constexpr (direct::takes<Root, direct::kAll>) {
      drain(root);
    } else {
      memory.release();
      // A plain pointer would be taken for a context, and the tree would be on the heap.
      drain(json::value_from(root, json::storage_ptr(&memory)));
    }
  }

  std::string_view encode_reuse(const Root& root, std::string& buffer) {
    write(root, [&](std::string_view piece) { buffer += piece; });
    return buffer;
  }

  std::string encode(const Root& root) {
    text.clear();
    write(root, [&](std::string_view piece) { text += piece; });
    return text;
  }

  void encode_stream(const Root& root, std::ostream& out) {
    write(root, [&](std::string_view piece) { out.write(piece.data(), piece.size()); });
  }

#ifdef WIREMARK_WORKER
  json::value parse(std::istream& in) {
    memory.release();
    return json::parse(in, &memory, options());
  }
#endif

  json::value parse(const std::string& data) {
    // This drops what a failed call left, while its memory is still there.
    parser.reset(&memory);
    memory.release();
    parser.write(data);
    return parser.release();
  }

  template <class T, class Input>
  T read(Input& input) {
    if constexpr (direct::takes<T, direct::kAny>) {
      T value;
      if constexpr (worker::kHasFallbacks) {
        boost::system::error_code error;
        json::parse_into(value, input, error, options());
        // Direct conversion refuses an enum's unknown symbol, which the other way can read.
        if (error) return json::value_to<T>(parse(input));
      } else {
        json::parse_into(value, input, options());
      }
      return value;
    } else {
      return json::value_to<T>(parse(input));
    }
  }

  Root decode(const std::string& data) { return read<Root>(data); }
  Root decode_stream(std::istream& in) { return read<Root>(in); }
  Last peek(const std::string& data) { return read<Last>(data); }
};
