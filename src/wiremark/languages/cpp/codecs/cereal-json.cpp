// /// wiremark
// extends = "cereal-binary"
// fixed_schema = ""
// wire_format = "cereal-json"
// unsafe = "" # JSON declares no lengths.
// offers = ["peek", "stream"]
// note = "writes JSON in cereal's own layout for maps, optionals, enums, bytes, dates and times"
// keys.pattern = '[^\x00]*'
// logical_types = true
// ///

// The first two are its defaults. Without the third, deep nesting overflows the stack.
#define CEREAL_RAPIDJSON_PARSE_DEFAULT_FLAGS \
  kParseFullPrecisionFlag | kParseNanAndInfFlag | kParseIterativeFlag
#include <cereal/archives/json.hpp>

#include "codec.h"

// The default indents by four spaces. Line breaks cannot be turned off.
struct Unindented : cereal::JSONOutputArchive {
  explicit Unindented(std::ostream& out) : JSONOutputArchive(out, Options::NoIndent()) {}
};

struct Adapter : Cereal<Unindented, cereal::JSONInputArchive> {
  // The archive parses everything, then finds a field by its name.
  Last peek(const std::string& data) { return read<Last>(source.open(data)); }
};
