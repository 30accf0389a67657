// /// wiremark
// wire_format = "msgpack"
// core = true
// usual = true
// version = "7.0.0"
// dependencies = ["msgpack-cxx=$version"]
// offers = ["peek", "stream", "reuse"]
// keys.bare = ["root", "mixed"]
// build_environment.CXXFLAGS = "-DMSGPACK_NO_BOOST"
// logical_types = true
// ///
#include <msgpack.hpp>

#include "codec.h"

inline worker::Kind kind_of(const msgpack::object& in) {
  using namespace msgpack::type;
  using worker::Kind;
  if (in.type == BOOLEAN) return Kind::kBool;
  if (in.type == STR || in.type == BIN || in.type == EXT) return Kind::kString;
  return in.type == ARRAY ? Kind::kList : in.type == MAP ? Kind::kObject : Kind::kNumber;
}

// These go as text, for other languages to read. The library would write a date as a timestamp,
// and MSGPACK_ADD_ENUM an enum as its number.
template <class T>
constexpr bool is_text =
    std::is_enum_v<T> || worker::is_decimal<T> || std::is_same_v<T, worker::Date>;

// Containers, optionals, strings, numbers and times are left to the library.
namespace msgpack {
MSGPACK_API_VERSION_NAMESPACE(MSGPACK_DEFAULT_API_NS) {
  namespace adaptor {
  // These two do what MSGPACK_DEFINE_MAP does, which has to stand inside the struct. It writes nil
  // for an absent field, and builds a std::map of the keys for each struct that it reads.
  template <class T>
  struct pack<T, std::enable_if_t<worker::is_struct<T>>> {
    template <class Stream>
    msgpack::packer<Stream>& operator()(msgpack::packer<Stream>& out, const T& value) const {
      if (!worker::is_bare<T>) out.pack_map(worker::Fields<T>::all.size());
      worker::each_field(value, [&](auto& field, auto& member) {
        if constexpr (!worker::is_bare<T>) {
          out.pack(field.key).pack(member);
        } else if (worker::is_written(field, member)) {
          out.pack(member);
        }
      });
      return out;
    }
  };

  template <class T>
  struct convert<T, std::enable_if_t<worker::is_struct<T>>> {
    const msgpack::object& operator()(const msgpack::object& in, T& value) const {
      if constexpr (worker::is_bare<T>) {
        worker::read_bare(value, kind_of(in), [&](auto& member) { in.convert(member); });
      } else {
        if (in.type != msgpack::type::MAP) throw msgpack::type_error();
        std::map<std::string, const msgpack::object*> by_key;
        for (const msgpack::object_kv& pair : in.via.map) {
          if (pair.key.type != msgpack::type::STR) throw msgpack::type_error();
          by_key.emplace(std::string(pair.key.via.str.ptr, pair.key.via.str.size), &pair.val);
        }
        worker::each_field(value, [&](auto& field, auto& member) {
          const auto found = by_key.find(std::string(field.key));
          if (found != by_key.end()) found->second->convert(member);
        });
      }
      return in;
    }
  };

  // The library's adaptor copies the value, which a struct with a std::unique_ptr does not allow.
  template <class T>
  struct convert<std::optional<T>, std::enable_if_t<worker::kHasRecursion && sizeof(T)>> {
    const msgpack::object& operator()(const msgpack::object& in, std::optional<T>& value) const {
      if (!in.is_nil()) in.convert(value.emplace());
      return in;
    }
  };

  template <class T>
  struct pack<T, std::void_t<typename worker::Unnamed<T>::type>>
      : pack<typename worker::Unnamed<T>::type> {};

  template <class T>
  struct convert<T, std::void_t<typename worker::Unnamed<T>::type>>
      : convert<typename worker::Unnamed<T>::type> {};

  template <class T>
  struct pack<T, std::enable_if_t<worker::is_time<T>>> : pack<typename T::Point> {};

  template <class T>
  struct convert<T, std::enable_if_t<worker::is_time<T>>> : convert<typename T::Point> {};

  template <>
  struct pack<worker::Uuid> {
    template <class Stream>
    msgpack::packer<Stream>& operator()(msgpack::packer<Stream>& out,
                                        const worker::Uuid& value) const {
      return out.pack(value.bytes);
    }
  };

  // The library's adaptor of a std::array reads past the end of a short string.
  template <>
  struct convert<worker::Uuid> {
    const msgpack::object& operator()(const msgpack::object& in, worker::Uuid& value) const {
      value = worker::Uuid::of(in.as<std::string_view>());
      return in;
    }
  };

  template <class T>
  struct pack<T, std::enable_if_t<is_text<T>>> {
    template <class Stream>
    msgpack::packer<Stream>& operator()(msgpack::packer<Stream>& out, const T& value) const {
      return out.pack(worker::to_text(value));
    }
  };

  template <class T>
  struct convert<T, std::enable_if_t<is_text<T>>> {
    const msgpack::object& operator()(const msgpack::object& in, T& value) const {
      worker::from_text(in.as<std::string_view>(), value);
      return in;
    }
  };
  }  // namespace adaptor
}
}  // namespace msgpack

struct Adapter {
  static constexpr std::size_t kChunkBytes = 1 << 20;
  static constexpr std::size_t kReadBytes = 4096, kStreamBytes = 1 << 27;

  // By default it allocates for any count that the bytes declare, and nests without end.
  static msgpack::unpack_limit limits(std::size_t bytes) {
    return {bytes, bytes, bytes, bytes, bytes, worker::kMostLevels};
  }

  // Without this, each string is copied into the zone, and only then into the value.
  static bool refer(msgpack::type::object_type, std::size_t, void*) { return true; }

  msgpack::sbuffer packed;
  // Clearing a zone keeps only its first chunk, which is 8 KB by default.
  msgpack::zone zone{kChunkBytes};
  msgpack::unpacker unpacker{refer, nullptr, MSGPACK_UNPACKER_INIT_BUFFER_SIZE,
                             limits(kStreamBytes)};

  // The result is valid until the next call.
  std::string_view pack_record(const Root& root) {
    packed.clear();
    msgpack::pack(packed, root);
    return {packed.data(), packed.size()};
  }

  std::string encode(const Root& root) { return std::string(pack_record(root)); }

  // The library's buffer, which it writes to fastest, stands in for the caller's.
  std::string_view encode_reuse(const Root& root, const std::string&) { return pack_record(root); }
  void encode_stream(const Root& root, std::ostream& out) { msgpack::pack(out, root); }

  template <class T = Root>
  T decode(const std::string& data) {
    zone.clear();
    return msgpack::unpack(zone, data.data(), data.size(), refer, nullptr, limits(data.size()))
        .as<T>();
  }

  Last peek(const std::string& data) { return decode<Last>(data); }

  Root decode_stream(std::istream& in) {
    msgpack::object_handle handle;
    while (!unpacker.next(handle)) {
      unpacker.reserve_buffer(kReadBytes);
      const auto size = in.readsome(unpacker.buffer(), unpacker.buffer_capacity());
      if (!size) throw std::runtime_error("the stream ends inside a record");
      unpacker.buffer_consumed(size);
    }
    return handle->as<Root>();
  }
};
