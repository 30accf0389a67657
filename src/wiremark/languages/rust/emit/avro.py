"""Serde's traits for Rust's plain types, in the shape of an Avro schema.

Each record, enum and union gets a form, as worker/avro.rs defines them. A form writes from the
plain value in place, and reads through a derived type whose parts then move into the plain value.
"""

import json

from wiremark.codegen.idl.avro import AvroField, AvroFile, Branch
from wiremark.codegen.naming import Scope, pascal, snake
from wiremark.codegen.source_text import text
from wiremark.data.model import (
    ROOT,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Optional,
    Scalar,
    Schema,
    StructRef,
    Type,
    required,
)
from wiremark.languages.codec import Header
from wiremark.languages.rust.emit.failures import INCOMPLETE, NO_ALTERNATIVE
from wiremark.languages.rust.emit.names import field_identifier
from wiremark.languages.rust.emit.plain import RustTypes
from wiremark.languages.rust.emit.scalars import SCALARS
from wiremark.languages.rust.emit.syntax import block, first_of, literal, serde_rename

_HEAD = """\
use crate::avro::{self, Form, Nullable, OptionalRef, Owned, Ref};
use crate::plain::*;
use serde::ser::SerializeStruct as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::HashMap;"""
_MICROS = """\
pub enum Micros {{}}
form!([] Micros => {},
    |v, out| out.serialize_i64(to_micros(v)),
    |input| i64::deserialize(input).map(from_micros),
);"""
_WRITE = "fn {}<S: Serializer>({}, out: S) -> Result<S::Ok, S::Error>"
_READ = "fn read<'de, D: Deserializer<'de>>(input: D) -> Result<{}, D::Error>"
_NO_ALTERNATIVE = f"Err(serde::de::Error::custom({literal(NO_ALTERNATIVE)}))"


def sources(schema: Schema, header: Header) -> dict[str, str]:
    return {"mapping.rs": _Mapping(RustTypes(schema, header), AvroFile(schema)).source()}


class _Mapping:
    def __init__(self, types: RustTypes, file: AvroFile) -> None:
        self.types, self.file = types, file
        self.forms = {name: self._form_name(name, n) for n, name in enumerate(file.type_names)}
        # Each mixed value that may be absent, with the place of null in its union.
        self.nullables: list[tuple[str, int]] = []

    def _form_name(self, name: str, number: int) -> str:
        if self.types.is_numbered:
            return f"Form{number}"
        return self.types.scope.claim(f"{self.file.type_names[name]} form", pascal, "type")

    def source(self) -> str:
        schema = self.types.schema
        declared = literal(json.dumps(self.file.declarations()[0]))
        blocks = [_HEAD.splitlines(), [f"pub const SCHEMA: &str = {declared};"], [INCOMPLETE]]
        if Scalar.TIMESTAMP in schema.types():
            blocks.append(_MICROS.format(self.types.spell(Scalar.TIMESTAMP)).splitlines())
        blocks += map(self._enum, schema.enums)
        for name in schema.structs:
            if name in self.file.unions:
                blocks += [self._union(name, None), *self._boxes(name)]
            elif StructRef(name) != schema.peek_root:
                blocks += self._record(name)
        # The list may grow as this goes.
        blocks += [self._union(name, null) for name, null in self.nullables]
        return text([*blocks, *self._root()])

    def _root(self) -> list[list[str]]:
        form, root = self.forms[ROOT], self.types.names[ROOT]
        write = block(_WRITE.format("serialize", "&self"), [f"{form}::write(self, out)"])
        head = "fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error>"
        read = block(head, [f"{form}::read(input)"])
        return [
            block(f"impl Serialize for {root}", write),
            block(f"impl<'de> Deserialize<'de> for {root}", read),
        ]

    def _form(self, type_: Type, nulls: tuple[int, ...]) -> str:
        match type_:
            case Scalar():
                form = SCALARS.conversion(type_, "avro").own or "avro::Same<{}>"
                return form.format(self.types.spell(type_))
            case ListOf(element):
                return f"avro::List<{self._form(element, nulls)}>"
            case MapOf(element):
                return f"avro::Map<{self._form(element, nulls)}>"
            case Optional(inner):
                return f"avro::Optional<{self._nullable(inner, nulls)}>"
            case StructRef(name) | EnumRef(name):
                return self.forms[name]

    def _nullable(self, held: Type, nulls: tuple[int, ...]) -> str:
        if not (isinstance(held, StructRef) and held.name in self.file.unions):
            return f"avro::OrNull<{self._form(held, nulls[1:])}>"
        null = min(nulls[0] if nulls else 0, len(self.file.unions[held.name]))
        if (held.name, null) not in self.nullables:
            self.nullables.append((held.name, null))
        return self._union_form(held.name, null)

    def _union_form(self, name: str, null: int | None) -> str:
        if null is None:
            return self.forms[name]
        # One that is not first is named after the branch before it.
        before = self.types.members[name][self.file.unions[name][null - 1].source.key]
        return f"{self.forms[name]}OrNull" + (f"After{before}" if null else "")

    def _enum(self, name: str) -> list[str]:
        plain, own = self.types.names[name], literal(self.file.type_names[name])
        symbols = [
            (variant, self.file.symbols[name][symbol])
            for symbol, variant in self.types.members[name].items()
        ]
        # Serde gives `remote` the derived functions of another type that has these variants.
        variants = [f"{serde_rename(symbol, variant)} {variant}," for variant, symbol in symbols]
        form = self.forms[name]
        write, read = f"{form}Symbols::serialize(v, out)", f"{form}Symbols::deserialize(input)"
        return [
            "#[derive(Serialize, Deserialize)]",
            f'#[serde(remote = "{plain}", rename = {own})]',
            *block(f"enum {form}Symbols", variants),
            "",
            *_form_impl(form, plain, [write], [read]),
        ]

    def _record(self, name: str) -> list[list[str]]:
        fields, union = self.file.records[name], self.file.variants.get(name)
        form, plain = self.forms[name], self.types.names[name]
        writes = {each.name: self._written(name, each) for each in fields}
        reads = {each.name: self._owned(each) for each in fields}
        more = []
        if union:
            writes[union.name], reads[union.name] = f"{form}Kind(v)", f"{form}KindRead"
            more = self._variants(name)
        made = self._made_mixed(name) if self.types.is_mixed(name) else self._made_struct(name)
        read = [f"{'let own = ' if reads else ''}{form}Read::deserialize(input)?;", *made]
        return [
            self._declared(name, reads),
            _form_impl(form, plain, self._write_record(name, writes), read),
            *more,
        ]

    def _identifiers(self, record: str) -> dict[str, str]:
        """Of the fields of the struct that a record is read into, by their names in Avro."""
        names = [each.name for each in self.file.records[record]]
        names += [union.name] if (union := self.file.variants.get(record)) else []
        if self.types.is_numbered:
            return {name: f"f{n}" for n, name in enumerate(names)}
        scope = Scope()
        return {name: field_identifier(scope.claim(name, snake, "field")) for name in names}

    def _declared(self, record: str, fields: dict[str, str]) -> list[str]:
        """The struct that a record is read into."""
        identifiers = self._identifiers(record)
        lines = [
            f"{serde_rename(name, identifiers[name])} {identifiers[name]}: {held},"
            for name, held in fields.items()
        ]
        return [
            "#[derive(Deserialize)]",
            f"#[serde(rename = {literal(self.file.type_names[record])})]",
            *block(f"struct {self.forms[record]}Read", lines),
        ]

    def _write_record(self, record: str, values: dict[str, str]) -> list[str]:
        name = literal(self.file.type_names[record])
        return [
            f"let {'mut ' if values else ''}record = out.serialize_struct({name}, {len(values)})?;",
            *(f"record.serialize_field({literal(key)}, &{each})?;" for key, each in values.items()),
            "record.end()",
        ]

    def _owned(self, field: AvroField) -> str:
        return f"Owned<{self._form(field.type, field.nulls)}>"

    def _written(self, struct: str, field: AvroField) -> str:
        """What serializes a field of `v`. A plain field may be optional where Avro's is not."""
        member = self.types.member(struct, field.key)
        if not self.types.is_optional(struct, member):
            place = f"&v.{self.types.members[struct][field.key]}"
        elif isinstance(field.type, Optional):
            nullable = self._nullable(field.type.inner, field.nulls)
            return f"OptionalRef::<{nullable}>({self.types.optional_ref(struct, member, 'v')})"
        else:
            place = self.types.needed_ref(struct, member, "v")
        return f"Ref::<{self._form(field.type, field.nulls)}>({place})"

    def _moves(self, struct: str, record: str) -> dict[str, str]:
        """The value of each plain field that the record has, from what was read into `own`."""
        members, identifiers = self.types.members[struct], self._identifiers(record)
        return {
            members[each.key]: self._moved(struct, each, f"own.{identifiers[each.name]}.0")
            for each in self.file.records[record]
        }

    def _moved(self, struct: str, field: AvroField, value: str) -> str:
        member = self.types.member(struct, field.key)
        if isinstance(field.type, Optional):
            return value + (".map(Box::new)" if self.types.is_boxed(struct, member) else "")
        value = self.types.boxed(struct, member, value)
        return f"Some({value})" if isinstance(member.type, Optional) else value

    def _made_struct(self, name: str) -> list[str]:
        values = dict.fromkeys(self.types.members[name].values(), "None") | self._moves(name, name)
        fields = [f"{key}: {each}," for key, each in values.items()]
        plain = self.types.names[name]
        if not (union := self.file.variants.get(name)):
            return [f"Ok({plain} {{", *fields, "})"]
        kind = f"{self.forms[name]}KindRead"
        arms = [f"{kind}::Null => {{}}"]
        for _, record in union.members:
            moves = [f"plain.{key} = {it};" for key, it in self._moves(name, record.name).items()]
            arms += block(f"{kind}::{self._case(record)}(own) =>", moves)
        chosen = block(f"match own.{self._identifiers(name)[union.name]}", arms)
        return [f"let mut plain = {plain} {{", *fields, "};", *chosen, "Ok(plain)"]

    def _case(self, record: StructRef) -> str:
        """What holds a variant's record in `KindRead`."""
        name = self.forms[record.name].removesuffix("Form")
        return f"{name}Record" if name in ("Null", "Self") else name

    def _made_mixed(self, name: str) -> list[str]:
        """For a mixed value that is a record, with an optional field for each alternative."""
        choices = {
            f"let Some(v) = {value}": f"Ok({self.types.names[name]}::{variant}(v))"
            for variant, value in self._moves(name, name).items()
        }
        return [first_of(choices, _NO_ALTERNATIVE)]

    def _variants(self, name: str) -> list[list[str]]:
        """`Kind` writes the union of a struct's variants, and `KindRead` is what reading gives."""
        kind, plain = f"{self.forms[name]}Kind", self.types.names[name]
        blocks, choices, cases = [], {}, ["Null,"]
        for number, (variant, record) in enumerate(self.file.variants[name].members):
            form, fields = self.forms[record.name], self.file.records[record.name]
            case = self._case(record)
            writes = {each.name: self._written(name, each) for each in fields}
            blocks += [
                self._declared(record.name, {each.name: self._owned(each) for each in fields}),
                _writer(f"{form}Write", plain, self._write_record(record.name, writes)),
            ]
            marker = f"v.{self.types.members[name][variant.marker]}.is_some()"
            choices[marker] = _write_branch(number + 1, case, f"{form}Write(v)")
            cases.append(f"{case}({form}Read),")
        return [
            *blocks,
            _writer(kind, plain, [first_of(choices, _write_null(0))]),
            ["#[derive(Deserialize)]", *block(f"enum {kind}Read", cases)],
        ]

    def _union(self, name: str, null: int | None) -> list[str]:
        """The form of a mixed value. Serde knows a branch by its place, which `null` may shift."""
        plain, form = self.types.names[name], self._union_form(name, null)
        wrap = "{}" if null is None else "Some({})"
        cases, writes, reads = [], [], []
        for number, branch in enumerate(self.file.unions[name]):
            case = self.types.members[name][branch.source.key]
            variant = f"{plain}::{case}"
            held = self._form(branch.type, _nulls(branch.source))
            place = number + (null is not None and number >= null)
            written = _write_branch(place, case, f"Ref::<{held}>(v)")
            made = f"{variant}({self.types.boxed(name, branch.source, 'own.0')})"
            cases.append(f"{case}(Owned<{held}>),")
            writes.append(f"{wrap.format(f'{variant}(v)')} => {written},")
            reads.append(f"{form}Read::{case}(own) => Ok({wrap.format(made)}),")
        if null is not None:
            cases.insert(null, "Null,")
            writes.append(f"None => {_write_null(null)},")
            reads.append(f"{form}Read::Null => Ok(None),")
        bodies = block("match v", writes), block(f"match {form}Read::deserialize(input)?", reads)
        implement = _form_impl if null is None else _nullable_impl
        declared = ["#[derive(Deserialize)]", *block(f"enum {form}Read", cases)]
        return [*declared, "", *implement(form, plain, *bodies)]

    def _boxes(self, name: str) -> list[list[str]]:
        return [self._box(branch) for branch in self.file.unions[name] if branch.boxed]

    def _box(self, branch: Branch) -> list[str]:
        assert isinstance(branch.type, StructRef)
        record = branch.type.name
        (field,) = self.file.records[record]
        written = f"Ref::<{self._form(field.type, field.nulls)}>(v)"
        write = self._write_record(record, {field.name: written})
        plain = self.types.spell(required(branch.source.type))
        form, identifier = self.forms[record], self._identifiers(record)[field.name]
        read = f"Ok({form}Read::deserialize(input)?.{identifier}.0)"
        return [
            *self._declared(record, {field.name: self._owned(field)}),
            "",
            *_form_impl(form, plain, write, [read]),
        ]


def _nulls(alternative: Field) -> tuple[int, ...]:
    return alternative.avro.nulls if alternative.avro else ()


def _form_impl(form: str, plain: str, write: list[str], read: list[str]) -> list[str]:
    functions = _functions(f"&{plain}", plain, write, read)
    body = [f"type Plain = {plain};", "", *functions]
    return [f"pub enum {form} {{}}", "", *block(f"impl Form for {form}", body)]


def _nullable_impl(form: str, plain: str, write: list[str], read: list[str]) -> list[str]:
    functions = _functions(f"Option<&{plain}>", f"Option<{plain}>", write, read)
    body = [f"type Held = {plain};", "", *functions]
    return [f"pub enum {form} {{}}", "", *block(f"impl Nullable for {form}", body)]


def _functions(taken: str, given: str, write: list[str], read: list[str]) -> list[str]:
    return [*block(_WRITE.format("write", f"v: {taken}"), write), *block(_READ.format(given), read)]


def _writer(name: str, plain: str, body: list[str]) -> list[str]:
    """A struct that borrows a plain one, and serializes a part of it."""
    function = block(_WRITE.format("serialize", "&self"), ["let v = self.0;", *body])
    return [
        f"struct {name}<'a>(&'a {plain});",
        "",
        *block(f"impl Serialize for {name}<'_>", function),
    ]


def _write_branch(place: int, case: str, value: str) -> str:
    return f'out.serialize_newtype_variant("Union", {place}, "{case}", &{value})'


def _write_null(place: int) -> str:
    return f'out.serialize_unit_variant("Union", {place}, "Null")'
