"""main.cpp, which brings a codec's file, its base and its partner together with the timed loops."""

import re
from collections.abc import Callable
from typing import get_args

from wiremark.codegen.source_text import text
from wiremark.languages.codec import Codec
from wiremark.languages.cpp.emit.plain import block
from wiremark.languages.language import Role
from wiremark.results.operations import Offer

PRELUDE = "prelude.h"
LOOPS_INCLUDE = '#include "worker/loops.h"'
# Defined in a worker alone. A scaffold leaves out what is within its #ifdef.
WORKER_ONLY = "WIREMARK_WORKER"
# What is within its #ifdef is compiled once for all schemas.
ONCE = "WIREMARK_ONCE"
_OWN_INCLUDE = re.compile(r'^#include "', re.MULTILINE)
# Those of the worker's own headers.
_STANDARD = "algorithm array chrono cstring istream map memory optional ostream string vector"


def entry_files(codec: Codec, copy_name: Callable[[Codec, Role], str]) -> dict[str, str]:
    """Each file is split at its first #include "...". What is above it knows no schema."""
    files: dict[str, str] = {}
    preludes = [f"#define {WORKER_ONLY}\n", *(f"#include <{name}>\n" for name in _STANDARD.split())]
    blocks = []
    for owner, role, source, renamed in _parts(codec):
        # The whole file is there only for the compiler to quote from.
        files[name := copy_name(owner, role)] = source
        split = prelude_end(source)
        # The line directives make compiler errors name the codec's own file.
        preludes.append(f'#line 1 "{name}"\n{source[:split]}')
        line, path = source.count("\n", 0, split) + 1, f"codec/{len(files)}.h"
        files[path] = f'#line {line} "{name}"\n{source[split:]}'
        defined = [f"#define {old} {new}" for old, new in renamed.items()]
        blocks.append([*defined, f'#include "{path}"', *(f"#undef {old}" for old in renamed)])
    set_up = ["return std::make_unique<Looping<Plan>>();"]
    blocks += [
        [LOOPS_INCLUDE],
        _plan(codec),
        block("std::unique_ptr<worker::Instance> worker::set_up()", set_up),
    ]
    return files | {PRELUDE: "".join(preludes), "main.cpp": text(blocks)}


def prelude_end(source: str) -> int:
    return match.start() if (match := _OWN_INCLUDE.search(source)) else 0


def _parts(codec: Codec, own: str = "Adapter") -> list[tuple[Codec, Role, str, dict[str, str]]]:
    """The role and source of each file, with the names that it has in the program."""
    parts = _parts(codec.partner, "Partner") if codec.partner else []
    is_partner = own != "Adapter"
    renamed = {"Adapter": own, "Base": f"{own}Base"} if is_partner else {}
    if codec.base_source:
        base = {"Adapter": renamed.get("Base", "Base")}
        parts.append((codec, "partner/base" if is_partner else "base", codec.base_source, base))
    return [*parts, (codec, "partner" if is_partner else "codec", codec.source, renamed)]


def _plan(codec: Codec) -> list[str]:
    flags = {each: each not in codec.header.lacks for each in ("encode", "decode")}
    flags |= {offer: offer in codec.header.offers for offer in get_args(Offer)}
    members = [
        "using Adapter = ::Adapter;",
        f"using Partner = {'::Partner' if codec.partner else 'void'};",
        *(f"static constexpr bool k{name.title()} = {int(on)};" for name, on in flags.items()),
    ]
    return block("struct Plan", members, ";")
