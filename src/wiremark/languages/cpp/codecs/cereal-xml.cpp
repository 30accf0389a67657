// /// wiremark
// extends = "cereal-binary"
// fixed_schema = ""
// wire_format = "cereal-xml"
// unsafe = "malformed XML can crash the process"
// offers = ["peek", "stream"]
// keys.pattern = '[A-Za-z_][A-Za-z0-9_.-]*'
// logical_types = true
// ///
#include <cereal/archives/xml.hpp>

#include "codec.h"

// By default it indents, and gives each list an attribute that it does not read.
struct Compact : cereal::XMLOutputArchive {
  explicit Compact(std::ostream& out)
      : XMLOutputArchive(out, Options().indent(false).sizeAttributes(false)) {}
};

struct Adapter : Cereal<Compact, cereal::XMLInputArchive> {
  // The archive parses everything, then finds a field by its name.
  Last peek(const std::string& data) { return read<Last>(source.open(data)); }
};
