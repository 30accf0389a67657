// /// wiremark
// wire_format = "json"
// version = "1.1.0.post20250205"
// dependencies = ["rapidjson=$version"]
// offers = ["peek", "stream", "reuse"]
// keys.bare = ["root", "mixed"]
// logical_types = true
// build_environment.CMAKE_PACKAGE = "RapidJSON"
// build_environment.CMAKE_TARGET = "RapidJSON"
// ///

// Its manual leaves the choice of SIMD to the user.
#if defined(__SSE2__)
#define RAPIDJSON_SSE2
#elif defined(__ARM_NEON)
#define RAPIDJSON_NEON
#endif
#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#include <rapidjson/writer.h>
#ifdef WIREMARK_WORKER
#include <rapidjson/istreamwrapper.h>
#include <rapidjson/ostreamwrapper.h>
#endif

#include <charconv>

#include "codec.h"

struct Adapter {
  using Kind = worker::Kind;
  using Pool = rapidjson::MemoryPoolAllocator<>;
  using Document = rapidjson::GenericDocument<rapidjson::UTF8<>, Pool, Pool>;
  // By default a parsed double may be off in its last bits, and deep nesting overflows the stack.
  static constexpr unsigned kFlags =
      rapidjson::kParseFullPrecisionFlag | rapidjson::kParseIterativeFlag;
  static constexpr std::size_t kBlockBytes = 1 << 20, kStackBytes = 1 << 16;

  // For a schema with decimals that are JSON numbers. The parser then gives every number's digits,
  // which a document would take for a string, so they follow a byte that UTF-8 never has.
  struct DigitsDocument : Document {
    static constexpr char kMark = '\xff';
    std::string& marked;

    DigitsDocument(Pool& pool, std::string& scratch)
        : Document(&pool, kStackBytes, &pool), marked(scratch) {}

    bool RawNumber(const char* digits, rapidjson::SizeType size, bool) {
      marked.assign(1, kMark).append(digits, size);
      return String(marked.data(), marked.size(), true);
    }

    static bool is_number(const rapidjson::Value& in) {
      return in.IsString() && in.GetString()[0] == kMark;
    }
  };

  rapidjson::StringBuffer text;
  rapidjson::Writer<rapidjson::StringBuffer> writer;
  rapidjson::Writer<rapidjson::OStreamWrapper> stream_writer;
  std::string scratch, copy;
  // The manual's user buffer: a document that fits in it allocates nothing.
  std::unique_ptr<char[]> block{new char[kBlockBytes]};
  Pool pool{block.get(), kBlockBytes};

  template <class Writer, class T>
  void write(Writer& out, const T& value) {
    if constexpr (worker::is_optional<T>) {
      value ? write(out, *value) : void(out.Null());
    } else if constexpr (worker::is_struct<T>) {
      if (!worker::is_bare<T>) out.StartObject();
      worker::each_field(value, [&](auto& field, auto& member) {
        if (!worker::is_written(field, member)) return;
        if (!worker::is_bare<T>) write(out, field.key);
        write(out, member);
      });
      if (!worker::is_bare<T>) out.EndObject();
    } else if constexpr (worker::is_map<T>) {
      out.StartObject();
      for (const auto& [key, element] : value) write(out, key), write(out, element);
      out.EndObject();
    } else if constexpr (worker::is_list<T>) {
      out.StartArray();
      for (const typename T::value_type& element : value) write(out, element);
      out.EndArray();
    } else if constexpr (worker::is_decimal_number<T>) {
      const std::string_view digits = worker::to_text(value, scratch);
      out.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
    } else if constexpr (worker::is_textual<T>) {
      write(out, worker::to_text(value, scratch));
    } else if constexpr (std::is_same_v<T, bool>) {
      out.Bool(value);
    } else if constexpr (std::is_same_v<T, std::int32_t>) {
      out.Int(value);
    } else if constexpr (std::is_integral_v<T>) {
      std::is_signed_v<T> ? out.Int64(value) : out.Uint64(value);
    } else if constexpr (std::is_floating_point_v<T>) {
      if (!out.Double(value)) throw std::runtime_error("JSON has no NaN or infinity");
    } else {
      out.String(value.data(), value.size());
    }
  }

  static Kind kind(const rapidjson::Value& in) {
    if (in.IsArray() || in.IsObject()) return in.IsArray() ? Kind::kList : Kind::kObject;
    if (worker::kHasDecimalNumbers && DigitsDocument::is_number(in)) return Kind::kNumber;
    return in.IsString() ? Kind::kString : in.IsBool() ? Kind::kBool : Kind::kNumber;
  }

  // The getters check nothing in a release build.
  static void expect(bool met) {
    if (!met) throw std::runtime_error("a value of the wrong type");
  }

  static std::string_view view(const rapidjson::Value& in) {
    expect(in.IsString());
    if constexpr (worker::kHasDecimalNumbers) expect(!DigitsDocument::is_number(in));
    return {in.GetString(), in.GetStringLength()};
  }

  static std::string_view digits(const rapidjson::Value& in) {
    expect(DigitsDocument::is_number(in));
    return {in.GetString() + 1, in.GetStringLength() - 1};
  }

  template <class T>
  static void read_digits(std::string_view digits, T& value) {
    if constexpr (std::is_integral_v<T>) {
      const char* end = digits.data() + digits.size();
      const auto [stop, error] = std::from_chars(digits.data(), end, value);
      expect(stop == end && error == std::errc());
    } else {
      alignas(8) char room[1024];
      Pool pool(room, sizeof room);
      Document number(&pool, sizeof(rapidjson::Value), &pool);
      expect(!number.Parse<rapidjson::kParseFullPrecisionFlag>(digits.data()).HasParseError());
      value = number.Get<T>();
    }
  }

  template <class T>
  static void read(const rapidjson::Value& in, T& value) {
    const worker::Level<T> level;
    if constexpr (worker::is_optional<T>) {
      if (!in.IsNull()) read(in, worker::emplace(value));
    } else if constexpr (worker::is_bare<T>) {
      worker::read_bare(value, kind(in), [&](auto& member) { read(in, member); });
    } else if constexpr (worker::is_struct<T>) {
      expect(in.IsObject());
      std::size_t next = 0;
      for (const auto& pair : in.GetObject()) {
        worker::read_field(value, view(pair.name), next,
                           [&](auto& member) { read(pair.value, member); });
      }
    } else if constexpr (worker::is_map<T>) {
      expect(in.IsObject());
      for (const auto& pair : in.GetObject())
        read(pair.value, worker::entry(value, view(pair.name)));
    } else if constexpr (worker::is_list<T>) {
      expect(in.IsArray());
      value.reserve(in.Size());
      for (const auto& item : in.GetArray()) {
        worker::append(value, [&](auto& element) { read(item, element); });
      }
    } else if constexpr (worker::is_decimal_number<T>) {
      worker::from_text(DigitsDocument::is_number(in) ? digits(in) : view(in), value);
    } else if constexpr (worker::is_textual<T>) {
      worker::from_text(view(in), value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = view(in);
    } else if constexpr (worker::kHasDecimalNumbers && !std::is_same_v<T, bool>) {
      read_digits(digits(in), value);
    } else {
      expect(std::is_floating_point_v<T> ? in.IsNumber() : in.Is<T>());
      value = in.Get<T>();
    }
  }

  template <class T>
  static T read_parsed(const Document& document, rapidjson::ParseResult result) {
    if (result.IsError()) throw std::runtime_error(rapidjson::GetParseError_En(result.Code()));
    T value;
    read(document, value);
    return value;
  }

  template <class T, unsigned kHow, class Stream>
  T parse(Stream& stream) {
    pool.Clear();
    if constexpr (worker::kHasDecimalNumbers) {
      DigitsDocument document(pool, scratch);
      rapidjson::ParseResult result;
      rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, Pool> reader(&pool);
      auto send_events = [&](Document&) {
        result = reader.Parse<kHow | rapidjson::kParseNumbersAsStringsFlag>(stream, document);
        return !result.IsError();
      };
      document.Populate(send_events);
      return read_parsed<T>(document, result);
    } else {
      Document document(&pool, kStackBytes, &pool);
      const rapidjson::ParseResult result = document.ParseStream<kHow>(stream);
      return read_parsed<T>(document, result);
    }
  }

  // The result is valid until the next call.
  std::string_view write_record(const Root& root) {
    text.Clear();
    writer.Reset(text);
    write(writer, root);
    return {text.GetString(), text.GetSize()};
  }

  void encode_stream(const Root& root, std::ostream& out) {
    rapidjson::OStreamWrapper stream(out);
    stream_writer.Reset(stream);
    write(stream_writer, root);
  }

  Root decode_stream(std::istream& in) {
    // Without a buffer, the wrapper reads four bytes at a time.
    char buffer[4096];
    rapidjson::IStreamWrapper stream(in, buffer, sizeof buffer);
    return parse<Root, kFlags>(stream);
  }

  std::string encode(const Root& root) { return std::string(write_record(root)); }

  // The library's buffer, which it writes to fastest, stands in for the caller's.
  std::string_view encode_reuse(const Root& root, const std::string&) { return write_record(root); }

  // Parsing in situ, which the manual advises for speed, changes the text. So it gets a copy.
  template <class T = Root>
  T decode(const std::string& data) {
    copy = data;
    rapidjson::InsituStringStream stream(copy.data());
    return parse<T, kFlags | rapidjson::kParseInsituFlag>(stream);
  }

  Last peek(const std::string& data) { return decode<Last>(data); }
};
