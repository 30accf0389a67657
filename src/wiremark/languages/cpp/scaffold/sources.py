"""The C++ files of a project."""

import re
from collections.abc import Iterable
from pathlib import Path

from wiremark.codegen.idl.fbs import FbsFile
from wiremark.codegen.idl.proto import ProtoFile
from wiremark.data.model import ROOT, Role, Schema
from wiremark.data.peek import PEEK_TYPE
from wiremark.errors import InputError
from wiremark.languages.cpp.emit.fbs import FbsMapping, accessor
from wiremark.languages.cpp.emit.keywords import KEYWORDS
from wiremark.languages.cpp.emit.plain import CppTypes, function_name, header_file
from wiremark.languages.cpp.emit.proto import ProtoMapping
from wiremark.languages.cpp.emit.proto_names import DeclaredNames
from wiremark.languages.cpp.scaffold import names, parts, trimming
from wiremark.languages.cpp.scaffold.cmake import generated_header
from wiremark.languages.fit import wire_keys
from wiremark.languages.scaffolder import Project

_API = ("encode", "decode", "from_json", "to_json")
_TEST = "tests/round_trip_test.cpp"
_ALIASES = {"support": "support", "mapping": "mapping", "fb": "mapping::fb"}
_MAPPING_COMMENTS = {
    "proto": "// `lift` fills protoc's message from a plain value, and `lower` goes back.\n",
    "fbs": "// Plain values to and from a FlatBuffer.\n",
}


class Sources:
    def __init__(self, project: Project, schema: Schema) -> None:
        self.project, self.words = project, names.namespace_words(project)
        self.types = _types(project, schema)
        self.namespace, self.folder = "::".join(self.words), "/".join(self.words)
        self.root = self.types.names.types[ROOT]
        # The identifiers that the IDL's compiler makes of the user's names.
        self._generated: set[str] = set()
        # What hand-written code calls the root's generated code, with its real names.
        self._root_names: dict[str, str] = {}

    def files(self, compiler: Path) -> dict[str, str]:
        absent = parts.absent_names(self.types)
        if self.project.codec.supplied:
            # A user's code may name any of the others in ways that cannot be followed.
            absent = {PEEK_TYPE}
        mapping, units = self._mapping(), self._units(absent)
        hand_written = "\n".join(units.values())
        used = {
            *re.findall(r"(?<![\w:])(\w+)::", hand_written),
            *trimming.top_level_names(hand_written),
        }
        names.refuse_package(self.words, used - {"worker", "plain", *_API})
        names.refuse_system_names(compiler, self.words[0], self._generated)

        test = parts.template("round_trip_test.cpp").replace('#include "codec.h"\n', "")
        loses_empty = str(self.project.codec.header.wire_format == "protobuf").lower()
        units[_TEST] = trimming.without(
            test.replace("worker::kLosesEmptyLists", loses_empty), absent
        )
        used_by_mapping = " ".join(f"{name};" for name in re.findall(r"worker::(\w+)", mapping))
        support = parts.support_files(self.types, absent, [*units.values(), used_by_mapping])

        files = {self._path(name): self._library(text, support) for name, text in support.items()}
        files |= {name: self._unit(name, text, support) for name, text in units.items()}
        if mapping:
            headers = self._includes(["plain.h", *self._needed(used_by_mapping, support)])
            mapping = mapping.replace("#include", f"{headers}#include", 1)
            files["src/mapping.h"] = self._library(mapping, support)
        api = names.renamed(parts.template("codec.h"), {"Root": self.root})
        files[self._path("api.h")] = self._library(api, support)
        files["tools/convert.cpp"] = self._library(parts.template("convert.cpp"), support)
        return files

    def _units(self, absent: set[str]) -> dict[str, str]:
        """The JSON functions share the codec's file if they share its mapping."""
        codec, json_source = self.project.codec, self.project.json_codec.source
        own, calls = parts.codec_sources(codec), parts.template("calls.cpp")
        users = codec.source if codec.supplied else ""
        if self.project.reads_proto_json:
            units = {"codec": [*own, calls, parts.template("proto_json.cpp")]}
        elif json_source in (codec.source, codec.base_source):
            units = {"codec": [*own, calls, parts.template("json.cpp")]}
        else:
            units = {"codec": [*own, calls], "json": [json_source, parts.template("json.cpp")]}
        found = {}
        for name, sources in units.items():
            source = parts.joined(sources, '#include "api.h"\n')
            mine = users if name == "codec" else ""
            source = parts.trimmed(source, absent, _API, mine)
            found[f"src/{name}.cpp"] = source if mine else trimming.with_private_globals(source)
        return found

    def _mapping(self) -> str:
        project, schema = self.project, self.types.schema
        if not (idl := project.codec.header.idl):
            return ""
        if idl == "proto":
            file = ProtoFile(schema, numbered=False)
            declared = DeclaredNames(file, project.names)
            blocks = ProtoMapping(self.types, file, declared).blocks()
            root = declared.type(file.root.name)
            self._root_names = {"mapping::pb::Root": re.sub("^pb", "mapping::pb", root)}
            self._generated = {*names.proto_identifiers(project.names.descriptor)}
        else:
            blocks = self._fbs_blocks(FbsFile(schema, numbered=False))
        header = generated_header(next(iter(project.idl_files)))
        source = header_file([header], "mapping", blocks).replace(f'"{header}"', f"<{header}>")
        # The emitters put every dereference in parentheses, wherever it stands.
        source = re.sub(r"(?<![\w>])\(\*([\w.]+)\)\.", r"\1->", source)
        source = re.sub(r"(?<=[( ])\((\*[\w.]+)\)(?=[,)])", r"\1", source)
        return _MAPPING_COMMENTS[idl] + source

    def _fbs_blocks(self, file: FbsFile) -> list[list[str]]:
        mapping, root = FbsMapping(self.types, file), self.project.names.root
        words = self.project.names.package.split(".")
        self._root_names = {
            f"fb::{each.format('Root')}": f"fb::{each.format(root)}"
            for each in ("{}", "{}T", "Get{}", "Verify{}Buffer")
        } | {"mapping::write_Root": f"mapping::{function_name('write', root)}"}
        self._generated = {
            *KEYWORDS.intersection(words),
            *(table.name for table in mapping.tables),
            *(accessor(field) for table in mapping.tables for field in table.fields),
            *(name for enum in file.enums.values() for name in enum.identifiers.values()),
        }
        return [[f"namespace fb = ::{'::'.join(words)};"], *mapping.blocks()]

    def _path(self, name: str) -> str:
        if name in parts.SOURCES:
            return f"src/support/{name}"
        own = {"api.h": "codec.h", "plain.h": "types.h", "fields.h": "fields.h"}
        return f"include/{self.folder}/{own.get(name, f'support/{name}')}"

    def _includes(self, headers: Iterable[str]) -> str:
        paths = (self._path(each).removeprefix("include/") for each in dict.fromkeys(headers))
        return "".join(f'#include "{path}"\n' for path in paths)

    def _needed(self, source: str, support: dict[str, str]) -> list[str]:
        used = trimming.identifiers(source)
        return [
            name
            for name, text in support.items()
            if name in parts.HEADERS and name != "plain.h" and used & trimming.top_level_names(text)
        ]

    def _library(self, source: str, support: dict[str, str]) -> str:
        """A file that is within the project's namespace, or uses no support."""

        def include(match: re.Match[str]) -> str:
            return self._includes([match[1]] if match[1] in (*support, "api.h") else [])

        return self._renamed(parts.OWN_INCLUDE.sub(include, source), {})

    def _unit(self, name: str, source: str, support: dict[str, str]) -> str:
        head = self._includes(["api.h", *self._needed(source, support)])
        has_mapping = self.project.codec.header.idl and name == "src/codec.cpp"
        head += '#include "mapping.h"\n\n' if has_mapping else "\n"
        own = dict.fromkeys(["Root", "plain::Root"], f"{self.namespace}::{self.root}")
        own |= {"Adapter": "Codec", "Base": "BaseCodec", **self._root_names}
        source = self._renamed(source, own)
        for alias, path in _ALIASES.items():
            if re.search(rf"(?<![\w:]){alias}::", source):
                head += f"namespace {alias} = {self.namespace}::{path};\n"
        return source.replace('#include "api.h"\n', head, 1)

    def _renamed(self, source: str, more: dict[str, str]) -> str:
        source = names.renamed(source, {"worker": "support", "plain": self.namespace, **more})
        opening = r"(?m)^namespace (support|mapping) \{"
        return re.sub(opening, rf"namespace {self.namespace}::\1 {{", source)


def _types(project: Project, schema: Schema) -> CppTypes:
    """One table of fields serves both the codec and the JSON, so the two must agree on it."""
    codec = project.codec
    types = CppTypes(schema, project.json_codec.header)
    own = CppTypes(schema, codec.header)
    minds_wrappers = any("is_bare" in each for each in parts.codec_sources(codec))
    for name, struct in schema.structs.items():
        if struct.role is not Role.RECORD and not types.is_bare(name):
            raise InputError(
                f"C++ reads the values of {name} only from inside an object, so a project could "
                "not convert this JSON; give them one type, or put them in an object"
            )
        for key, written in wire_keys(codec.header, own.names, name).items():
            if key != written:
                raise InputError(f"{codec.id} cannot write the key {key!r}, as a C++ project must")
        if minds_wrappers and own.is_bare(name) != types.is_bare(name):
            raise InputError(f"{codec.id} puts {name} in an object, unlike a C++ project's JSON")
    return types
