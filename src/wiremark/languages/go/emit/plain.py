"""Go's plain types: structs, with a pointer or a nil slice or map for what is absent."""

import re
from string import Template
from typing import Literal

import msgspec

from wiremark.codegen.idl.avro import AvroFile
from wiremark.codegen.naming import Scope, pascal
from wiremark.codegen.source_text import indent, split_steps, text, unicode_literal
from wiremark.data.model import (
    ROOT,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Role,
    Scalar,
    Schema,
    StructRef,
    Type,
    leaf,
    required,
)
from wiremark.data.scalars import Kind
from wiremark.data.type_syntax import TypeSyntax
from wiremark.languages.codec import Header
from wiremark.languages.fit import has_bare_root, wire_keys, writes_bare
from wiremark.languages.go.emit.named import named_types
from wiremark.languages.go.emit.naming import go_names
from wiremark.languages.go.emit.scalars import SCALAR_IMPORTS, SCALARS
from wiremark.languages.language import type_settings

NILABLE, POINTER, SLICE = "$element", "*$element", "[]$element"
# A library may leave out a pointer to one of these, because its IsZero method says so.
_WITH_IS_ZERO = (Kind.TIMESTAMP, Kind.DATE, Kind.DECIMAL)
_LITERAL_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|`[^`]*`|//.*')


class TypeSettings(msgspec.Struct, forbid_unknown_fields=True):
    """A Go codec's `[types]`; docs/languages/go.md says what each is for."""

    tag: str = ""
    omitted_tag: str | None = None
    omitted_collection_tag: str | None = None
    omitted_timestamp_tag: str | None = None
    null_tag: str | None = None
    reserved: tuple[str, ...] = ()
    reserved_types: tuple[str, ...] = ()
    mixed_methods: str = ""
    uuid_methods: str | None = None
    date_methods: str | None = None
    decimal_methods: str | None = None
    text_methods: str | None = None
    annotation: str = ""
    package: str | None = None
    collection_pointers: bool = False
    optional: str | None = None
    u64: str = "uint64"
    f32: str = "float32"
    bytes: str = "[]byte"
    map: str = "map[string]$element"
    nested_list: str = "[]$element"
    sparse_list: str = "[]$element"
    object_api: bool = True
    avro_unions: Literal["registered", "generic"] = "registered"

    @property
    def methods(self) -> dict[Kind, str | None]:
        as_text = {Kind.DATE: self.date_methods, Kind.DECIMAL: self.decimal_methods}
        own = {kind: self.text_methods if each is None else each for kind, each in as_text.items()}
        return own | {Kind.UUID: self.uuid_methods}


def block(head: str, body: list[str]) -> list[str]:
    return [f"{head} {{", *indent(body, "\t"), "}"]


def in_parts(
    name: str, parameters: str, arguments: str, steps: list[list[str]]
) -> tuple[list[str], list[list[str]]]:
    """The statements of one step a field, and the functions that they call if there are many."""
    body, parts = split_steps(name, arguments, steps)
    return body, [block(f"func {part}({parameters})", lines) for part, lines in parts.items()]


def is_nilable(type_: Type) -> bool:
    """Whether the type has a nil of its own, so that an optional one needs no pointer."""
    return isinstance(type_, ListOf | MapOf)


def go_file(imports: dict[str, str], blocks: list[list[str]], package: str = "main") -> str:
    """A source file. An import is made if the code has the text that it is filed under."""
    code = text(blocks)
    # Keys and symbols are quoted and could spell anything.
    unquoted = _LITERAL_OR_COMMENT.sub("", code)
    used = dict.fromkeys(
        path
        for mention, path in imports.items()
        if re.search(rf"(?<![\w.]){re.escape(mention)}", unquoted)
    )
    return (
        text([[f"package {package}"], [f"import {unicode_literal(path)}" for path in used]])
        + "\n"
        + code
    )


class GoTypes:
    def __init__(self, schema: Schema, header: Header) -> None:
        self.schema = schema
        self.header = header
        self.settings = type_settings(header, TypeSettings)
        is_json = header.wire_format == "json"
        # An IDL's mapping starts from the usual types.
        self.named = (
            {} if header.idl else named_types(schema, self.settings.methods, is_json=is_json)
        )
        taken = ["Bare", *self.settings.reserved_types, *(it.name for it in self.named.values())]
        self.names = go_names(schema, taken, self.settings.reserved)
        self.root = self.names.types[ROOT]
        # The type of the root without its wrapper.
        self.bare = self._claim(f"{self.root} value") if schema.published else "Bare"
        self._labels: dict[Type, str] = {}
        self._label_scope = Scope(self.names.types.values())
        self._alternatives: dict[str, str] = {}
        self._avro = AvroFile(schema) if header.idl == "avro" else None

    def _claim(self, words: str) -> str:
        return self.names.top_level.claim(words, pascal, "type")

    def label(self, type_: Type, numbered: object) -> str:
        """What stands for a type in the names of its functions. A worker's are numbered."""
        if not self.schema.published:
            return str(numbered)
        if isinstance(type_, StructRef | EnumRef):
            return self.names.types[type_.name]
        if type_ not in self._labels:
            words = TypeSyntax(str, str, "optional {}", "{} list", "{} map").spell(type_)
            self._labels[type_] = self._label_scope.claim(words, pascal, "type")
        return self._labels[type_]

    def unknown_symbol(self, enum: str) -> str | None:
        """The constant that a reader takes for a symbol that it does not know."""
        unknown = self.schema.enums[enum].unknown
        return None if unknown is None else self.names.symbols[enum][unknown]

    def spell(self, type_: Type, *, nested: bool = False) -> str:
        match type_:
            case Scalar.BYTES:
                return self.settings.bytes
            case Scalar.U64:
                return self.settings.u64
            case Scalar.F32:
                return self.settings.f32
            case Scalar():
                return self.named[type_].name if type_ in self.named else SCALARS.plain(type_)
            case Optional(inner):
                form = self.optional_form(inner, nested=nested)
                return Template(form).safe_substitute(element=self.spell(inner, nested=nested))
            case StructRef(name) | EnumRef(name):
                return self.names.types[name]
            case MapOf(element):
                form = self.settings.map
            case ListOf(Optional() as element):
                form = self.settings.sparse_list
            case ListOf(element):
                form = self.settings.nested_list if nested else "[]$element"
        return Template(form).safe_substitute(element=self.spell(element, nested=True))

    def optional_form(self, inner: Type, *, nested: bool) -> str:
        """NILABLE, POINTER, SLICE, or the codec's own struct with the fields Value and Valid."""
        if self.settings.optional == SLICE:
            return SLICE
        # A field that is a struct keeps its pointer, without which it could not be recursive.
        if self.settings.optional and (nested or not isinstance(inner, StructRef)):
            return self.settings.optional
        return NILABLE if is_nilable(inner) and not self.settings.collection_pointers else POINTER

    def index_functions(self, enum: str, table: str, head: str, unknown: int) -> list[list[str]]:
        """An array of an enum's constants, and a function from its value `v` to an index."""
        constants = self.names.symbols[enum].values()
        cases = [f"case {constant}: return {index}" for index, constant in enumerate(constants)]
        array = f"var {table} = [...]{self.names.types[enum]}{{{', '.join(constants)}}}"
        return [[array], block(f"func {head}", [*block("switch v", cases), f"return {unknown}"])]

    def types_file(self, package: str = "main") -> str:
        blocks = [self._struct(name) for name in self.schema.structs]
        blocks += [each for name in self.schema.enums for each in self._enum(name)]
        if self.defines_bare():
            blocks.append(self._named(self.bare, self.schema.root.fields[0].type))
        return go_file(SCALAR_IMPORTS, blocks, package)

    def _enum(self, name: str) -> list[list[str]]:
        own, symbols = self.names.types[name], self.names.symbols[name]
        width = max(map(len, symbols.values()))
        constants = [
            f"\t{constant:{width}} {own} = {unicode_literal(symbol)}"
            for symbol, constant in symbols.items()
        ]
        blocks = [[f"type {own} string"], ["const (", *constants, ")"]]
        if self.schema.published:
            listed = ",\n\t\t".join(symbols.values())
            known = ["switch v {", f"case {listed}:", "\treturn true", "}", "return false"]
            remark = "// Known reports whether v is one of the constants above."
            blocks.append([remark, *block(f"func (v {own}) Known() bool", known)])
        return blocks

    def _named(self, name: str, type_: Type) -> list[str]:
        annotation = self.settings.annotation.splitlines() if is_nilable(type_) else []
        return [*annotation, f"type {name} {self.spell(type_)}"]

    def is_bare_mixed(self, name: str) -> bool:
        struct = self.schema.structs[name]
        return struct.role is Role.MIXED and writes_bare(self.header, self.schema, struct)

    def defines_bare(self) -> bool:
        """A bare list, map or scalar gets a type of its own, for generators to give methods to."""
        schema = self.schema
        return has_bare_root(schema) and not isinstance(schema.root.fields[0].type, StructRef)

    def written_keys(self, struct: str) -> dict[str, str]:
        """What stands for each key in its field's tag."""
        if not self._avro:
            return wire_keys(self.header, self.names, struct)
        union = self._avro.variants.get(struct)
        records = [struct, *(ref.name for _, ref in (union.members if union else []))]
        fields = (each for record in records for each in self._avro.records.get(record, []))
        # A field of Avro's type null is in no record, and neither is a mixed value's.
        return dict.fromkeys(self.names.fields[struct], "-") | {it.key: it.name for it in fields}

    def _struct(self, name: str) -> list[str]:
        identifiers, written = self.names.fields[name], self.written_keys(name)
        own, mixed = self.names.types[name], self.is_bare_mixed(name)
        rows, before = [], []
        for each in self.schema.structs[name].fields:
            spelled = self.spell(each.type)
            # A generator gives methods only to what has a name, and mixed_methods will need them.
            if mixed and self.settings.annotation and is_nilable(required(each.type)):
                spelled = self._alternative(f"alternative_{own}_{identifiers[each.key]}")
                before += [*self._named(spelled, required(each.type)), ""]
            rows.append((identifiers[each.key], spelled, self._tag(each, written[each.key])))
        if not mixed:
            before = self.settings.annotation.splitlines()
        if self.schema.published:
            before = [*before, *self._doc(name)] if mixed else [*self._doc(name), *before]
        name_width = max((len(row[0]) for row in rows), default=0)
        type_width = max((len(row[1]) for row in rows), default=0)
        lines = [f"{a:{name_width}} {b:{type_width}} {c}".rstrip() for a, b, c in rows]
        return [*before, *block(f"type {own} struct", lines)]

    def _alternative(self, name: str) -> str:
        if self.schema.published and name not in self._alternatives:
            self._alternatives[name] = self._claim(name.removeprefix("alternative_"))
        return self._alternatives.get(name, name)

    def _doc(self, name: str) -> list[str]:
        struct, own = self.schema.structs[name], self.names.types[name]
        lines = [f"// {own} is one record."] if name == ROOT else []
        if struct.role is Role.MIXED:
            lines.append(f"// {own} holds a value of one of several kinds: set only one field.")
        if struct.variants:
            lines.append("// Beside its common fields, set those of one variant:")
        for variant in struct.variants:
            fields = (
                self.names.fields[name][key] + ("" if key in variant.needed else " (optional)")
                for key in variant.keys
            )
            lines.append(
                f"//   - {Scope().claim(variant.name, pascal, 'kind')}: {', '.join(fields)}"
            )
        return lines

    def _tag(self, member: Field, key: str) -> str:
        settings = self.settings
        form = settings.tag or ('avro:"$key"' if self._avro else "")
        if member.omitted_when_absent:
            held = required(member.type)
            for_collection = is_nilable(held) and settings.omitted_collection_tag
            has_is_zero = isinstance(held, Scalar) and held.kind in _WITH_IS_ZERO
            for_timestamp = has_is_zero and settings.omitted_timestamp_tag
            form = for_collection or for_timestamp or settings.omitted_tag or form
        elif isinstance(member.type, Optional):
            form = settings.null_tag or form
        if not form:
            remarks = [] if self.schema.published else [unicode_literal(member.key)]
            remarks += ["a date: midnight in UTC"] if leaf(member.type) == Scalar.DATE else []
            return f"// {', '.join(remarks)}" if remarks else ""
        if self.schema.published and key != "-":
            form = form.replace('$key,"', '$key"')
        tag = Template(form).safe_substitute(key=unicode_literal(key)[1:-1])
        return unicode_literal(tag) if "`" in tag else f"`{tag}`"
