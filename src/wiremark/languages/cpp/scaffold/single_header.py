"""What `schema --as cpp` prints: the types, and all that reads JSON into them."""

import re
from contextlib import suppress

from wiremark.data.model import Schema
from wiremark.errors import BuildError
from wiremark.languages.codec import Codec
from wiremark.languages.cpp.emit.plain import CppTypes
from wiremark.languages.cpp.scaffold import parts, trimming
from wiremark.languages.cpp.scaffold.names import renamed
from wiremark.languages.cpp.toolchain.formatter import formatted

_LIBRARY_INCLUDE = re.compile(r"^#include <.*>\n", re.MULTILINE)
_USAGE = "// To read a record: nlohmann::json::parse(text).get<plain::Root>()\n#pragma once\n\n"


def single_header(schema: Schema, json_codec: Codec) -> str:
    types = CppTypes(schema, json_codec.header)
    absent = parts.absent_names(types)
    mapping = parts.trimmed(parts.joined([json_codec.source]), absent, keep=())
    files = {**parts.support_files(types, absent, [mapping]), "json.cpp": mapping}
    code = "\n".join(
        trimming.with_inline_functions(source) if name.endswith(".cpp") else source
        for name, source in files.items()
    )
    includes = "".join(sorted(set(_LIBRARY_INCLUDE.findall(code))))
    code = _LIBRARY_INCLUDE.sub("", parts.OWN_INCLUDE.sub("", code)).replace("#pragma once\n", "")
    source = renamed(f"{_USAGE}{includes}\n{code}", {"worker": "support"})
    # The types are of use even where the formatter cannot be fetched.
    with suppress(BuildError):
        source = formatted({"types.h": source})["types.h"]
    return source
