"""Rust's plain types to and from a FlatBuffer, through flatc's `create` functions and accessors."""

from wiremark.codegen.idl.fbs import FbsEnum, FbsField, FbsFile, FbsUnion, Item, Table
from wiremark.codegen.naming import root_names
from wiremark.codegen.source_text import text
from wiremark.data.model import ROOT, EnumRef, Field, MapOf, Optional, Schema, StructRef
from wiremark.languages.codec import Header
from wiremark.languages.rust.emit.failures import INCOMPLETE, NO_ALTERNATIVE, collected, mapped
from wiremark.languages.rust.emit.names import in_function_name
from wiremark.languages.rust.emit.plain import RustTypes
from wiremark.languages.rust.emit.scalars import SCALARS
from wiremark.languages.rust.emit.syntax import block, first_of

_HEAD = """\
use crate::fb;
use crate::plain::*;
use flatbuffers::{FlatBufferBuilder, Follow, Verifiable, WIPOffset};
use std::collections::HashMap;"""
_EMPTY = """\
/// A table with no field set, in place of one that an older writer did not have.
pub fn empty<'a, T: Follow<'a> + Verifiable + 'a>() -> T::Inner {
    flatbuffers::root::<T>(&[8, 0, 0, 0, 4, 0, 4, 0, 4, 0, 0, 0]).unwrap()
}"""
# These two are never timed, so they can go by way of bytes.
_OWN = """\
pub fn lift(v: &Root) -> fb::RootT {
    let mut b = FlatBufferBuilder::new();
    let root = write(&mut b, v);
    finished(&mut b, root).unpack()
}

pub fn lower(own: fb::RootT) -> Root {
    let mut b = FlatBufferBuilder::new();
    let root = own.pack(&mut b);
    read(finished(&mut b, root))
}

fn finished<'a>(b: &'a mut FlatBufferBuilder, root: WIPOffset<fb::Root>) -> fb::Root<'a> {
    b.finish(root, None);
    // SAFETY: the builder has just written this table.
    unsafe { flatbuffers::root_unchecked::<fb::Root>(b.finished_data()) }
}"""
# What flatc takes for keywords, and writes with an underscore at the end.
_ESCAPED = """abstract alignof as become box break const continue crate do else enum extern f32 f64
    false final fn follow for from_little_endian i128 i16 i32 i64 i8 if impl in isize let loop macro
    match mod move mut offsetof override priv proc pub pure push ref return self sizeof static std
    struct super to_little_endian trait true type typeof u128 u16 u32 u64 u8 unsafe unsized use
    usize virtual where while yield"""
_FLATC_KEYWORDS = frozenset(_ESCAPED.split())
_CHECKED = "// SAFETY: the verifier has checked that the table is of the type with this number."


def sources(schema: Schema, header: Header) -> dict[str, str]:
    file = FbsFile(schema, numbered=True)
    mapping = _Mapping(RustTypes(schema, header), file)
    own = [_OWN.splitlines()] if "own" in header.offers and not schema.published else []
    return {"schema.fbs": file.text("fb"), "mapping.rs": text([*mapping.blocks(), *own])}


class _Mapping:
    def __init__(self, types: RustTypes, file: FbsFile) -> None:
        self.types, self.file, self.failures = types, file, types.failures

    def blocks(self) -> list[list[str]]:
        variants = [table for union in self.file.unions.values() for _, table in union.members]
        tables = list(self.file.tables.values())
        root = in_function_name(root_names(self.types.schema)[ROOT])
        return [
            [*self.failures.imports(), *_HEAD.splitlines()],
            [f"pub use self::{{read_{root} as read, write_{root} as write}};"],
            [INCOMPLETE],
            _EMPTY.splitlines(),
            *map(self._enum, self.file.enums.values()),
            *map(self._writer, [*tables, *variants]),
            *(self._reader(table) for table in tables if table.role != "rest"),
            self._peek(),
        ]

    def _enum(self, enum: FbsEnum) -> list[str]:
        numbers = {symbol: number for number, symbol in enumerate(enum.identifiers)}
        head = f"read_{in_function_name(enum.name)}(own: fb::{enum.name})"
        return self.types.enum_reader(enum.source, head, "own.0", numbers)

    def _writer(self, table: Table) -> list[str]:
        values = [f"{_name(each)}: {self._write_field(table, each)}," for each in table.fields]
        own, key = f"fb::{table.name}", "key: &str, " if table.role == "entry" else ""
        lines = [f"let args = {own}Args {{", *values, "};"]
        if union := self.file.unions.get(table.name):
            lines = [f"let mut args = {own}Args {{", *values, "..Default::default()", "};"]
            places = f"(args.{union.name}_type, args.{_name(union)})"
            lines.append(f"{places} = {self._write_union(table, union)};")
        taken = f"b: &mut FlatBufferBuilder<'b>, {key}v: &{self.types.spell(table.plain)}"
        head = f"pub fn write_{in_function_name(table.name)}<'b>({taken}) -> WIPOffset<{own}<'b>>"
        return block(head, [*lines, f"{own}::create(b, &args)"])

    def _write_union(self, holder: Table, union: FbsUnion) -> str:
        members, own = self.types.members[_struct(holder)], f"fb::{union.type_name}"
        choices = {
            f"v.{members[variant.marker]}.is_some()": (
                f"({own}({number}), "
                f"Some(write_{in_function_name(table.name)}(b, v).as_union_value()))"
            )
            for number, (variant, table) in enumerate(union.members, 1)
        }
        return first_of(choices, f"({own}::NONE, None)")

    def _write_field(self, table: Table, field: FbsField) -> str:
        """The value for `Args`, in which all but a scalar that has a default is an Option."""
        place = self._place(table, field)
        if field.may_be_absent:
            return f"{place}.map(|v| {self._write(field.item, 'v')})"
        written = self._write(field.item, place)
        return written if field.item.is_inline else f"Some({written})"

    def _place(self, table: Table, field: FbsField) -> str:
        """A reference to what the field holds, or an Option of one if it may be absent."""
        if table.role == "entry" and field.slot == 0:
            return "key"
        if field.source is None or table.role in ("box", "entry"):
            return "v.as_ref()" if field.may_be_absent else "v"
        struct = _struct(table)
        member = self.types.member(struct, field.source.key)
        if field.may_be_absent:
            return self.types.optional_ref(struct, member, "v")
        if self.types.is_optional(struct, member):
            return self.types.needed_ref(struct, member, "v")
        return f"(&v.{self.types.members[struct][member.key]})"

    def _write(self, item: Item, place: str) -> str:
        """A scalar as the builder takes it, or the offset of anything else once it is written."""
        if item.kind == "table":
            return f"write_{in_function_name(item.fbs)}(b, {place})"
        if item.inner:
            return self._write_vector(item, item.inner, place)
        if isinstance(item.plain, EnumRef):
            return f"fb::{item.fbs}(*{place} as _)"
        value = SCALARS.conversion(item.scalar, "fbs").apply("lift", f"(*{place})")
        if item.kind == "bytes":
            return f"b.create_vector(AsRef::<[u8]>::as_ref(&{value}))"
        return value if item.is_inline else _write_string(item, place)

    def _write_vector(self, vector: Item, element: Item, place: str) -> str:
        if _is_number(element):
            return f"b.create_vector({place})"
        if isinstance(vector.plain, MapOf):
            each = (
                f"{place}.iter().map(|(key, v)| write_{in_function_name(element.fbs)}(b, key, v))"
            )
        else:
            each = f"{place}.iter().map(|v| {self._write(element, 'v')})"
        if element.is_inline:
            return f"b.create_vector_from_iter({each})"
        return f"{{ let offsets: Vec<_> = {each}.collect(); b.create_vector(&offsets) }}"

    def _reader(self, table: Table) -> list[str]:
        plain = self.types.spell(table.plain)
        if table.role in ("box", "entry"):
            body = [self.failures.ok(self._read_field(table.fields[-1], "own"))]
        elif self.types.is_mixed(_struct(table)):
            body = self._read_mixed(table)
        else:
            body = self._read_struct(table)
        head = f"pub fn read_{in_function_name(table.name)}(own: fb::{table.name})"
        return block(f"{head} -> {self.failures.result(plain)}", body)

    def _parts(self, table: Table) -> tuple[list[str], dict[str, Table]]:
        """The lines that name the tables in which a wide struct goes on, and all by those names."""
        lines, parts, name = [], {"own": table}, "own"
        while table.fields and (link := table.fields[-1]).source is None:
            lines.append(f"let rest{len(parts)} = {_table(link, name)};")
            name, table = f"rest{len(parts)}", self.file.tables[link.item.fbs]
            parts[name] = table
        return lines, parts

    def _read_members(self, struct: str, parts: dict[str, Table]) -> dict[str, str]:
        """The value of each field of these tables, by its identifier in the plain type."""
        return {
            self.types.members[struct][field.source.key]: self._read_member(
                struct, self.types.member(struct, field.source.key), field, own
            )
            for own, table in parts.items()
            for field in table.fields
            if field.source
        }

    def _read_mixed(self, table: Table) -> list[str]:
        plain, (lines, parts) = self.types.spell(table.plain), self._parts(table)
        choices = {
            f"let Some(v) = {value}": self.failures.ok(f"{plain}::{variant}(v)")
            for variant, value in self._read_members(_struct(table), parts).items()
        }
        return [*lines, first_of(choices, self.failures.error(NO_ALTERNATIVE))]

    def _read_struct(self, table: Table) -> list[str]:
        struct, (lines, parts) = _struct(table), self._parts(table)
        values = dict.fromkeys(self.types.members[struct].values(), "None")
        values |= self._read_members(struct, parts)
        made = block(self.types.names[struct], [f"{key}: {each}," for key, each in values.items()])
        own, last = [*parts.items()][-1]
        if not (union := self.file.unions.get(last.name)):
            return [*lines, *self.failures.ok_lines(made)]
        arms = []
        for number, (_, member) in enumerate(union.members, 1):
            # flatc's safe accessors do just this, under names that are hard to foresee.
            cast = f"let own = unsafe {{ fb::{member.name}::init_from_table(own) }};"
            moves = self._read_members(struct, {"own": member}).items()
            body = [_CHECKED, cast, *(f"plain.{key} = {each};" for key, each in moves)]
            arms += block(f"({number}, Some(own)) =>", body)
        chosen = f"match ({own}.{union.name}_type().0, {own}.{_name(union)}())"
        lines += [f"let mut plain = {made[0]}", *made[1:-1], "};"]
        return [*lines, *block(chosen, [*arms, "_ => {}"]), self.failures.ok("plain")]

    def _peek(self) -> list[str]:
        schema = self.types.schema
        if not schema.peek_root:
            return []
        last, path = schema.peek_root.name, self.file.path_to_last()
        lines = [f"let own = {_table(link, 'own')};" for link in path[:-1]]
        members = self.types.members[last]
        values = [
            f"{members[each.key]}: {self._read_member(last, each, path[-1], 'own')}"
            for each in schema.structs[last].fields
        ]
        return block("pub fn read_last(own: fb::Root) -> Last", [*lines, *block("Last", values)])

    def _read_member(self, struct: str, member: Field, field: FbsField, own: str) -> str:
        value = self._read_field(field, own)
        if field.may_be_absent:
            return value + (".map(Box::new)" if self.types.is_boxed(struct, member) else "")
        value = self.types.boxed(struct, member, value)
        return f"Some({value})" if isinstance(member.type, Optional) else value

    def _read_field(self, field: FbsField, own: str) -> str:
        item, held = field.item, f"{own}.{_name(field)}()"
        if field.may_be_absent:
            return mapped(held, self._read(item, "v"))
        if item.is_inline:
            return self._read(item, held)
        if item.kind == "table":
            return self._read(item, _table(field, own))
        is_logical = item.scalar and item.scalar.spelling
        zero = "Logical(Default::default())" if is_logical else "Default::default()"
        zero = "Vec::new().into()" if item.kind == "bytes" and not is_logical else zero
        return f"match {held} {{ Some(v) => {self._read(item, 'v')}, None => {zero} }}"

    def _read(self, item: Item, own: str) -> str:
        if item.kind == "table" or isinstance(item.plain, EnumRef):
            call = f"read_{in_function_name(item.fbs)}({own})"
            is_sure = item.kind != "table" and self.types.takes_any_number(item.plain)
            return call if is_sure else self.failures.passed_on(call)
        if element := item.inner:
            each = self._read(element, "v")
            if isinstance(item.plain, MapOf):
                key = _name(self.file.tables[element.fbs].fields[0])
                each = f"(v.{key}().unwrap_or_default().to_owned(), {each})"
            return collected(f"{own}.iter()", "v", each)
        if SCALARS.converts(item.scalar, "fbs"):
            viewed = f"{own}.bytes()" if item.kind == "bytes" else own
            return self.failures.checked(SCALARS.conversion(item.scalar, "fbs").lower).format(
                viewed
            )
        if item.kind == "bytes":
            return f"{own}.bytes().to_vec().into()"
        return own if item.is_inline else f"{own}.to_owned()"


def _name(field: FbsField | FbsUnion) -> str:
    return f"{field.name}_" if field.name in _FLATC_KEYWORDS else field.name


def _struct(table: Table) -> str:
    assert isinstance(table.plain, StructRef)
    return table.plain.name


def _table(field: FbsField, own: str) -> str:
    return f"{own}.{_name(field)}().unwrap_or_else(empty::<fb::{field.item.fbs}>)"


def _write_string(item: Item, place: str) -> str:
    if item.scalar and item.scalar.spelling:
        return f"{place}.with_text(|text| b.create_string(text))"
    return f"b.create_string({place})"


def _is_number(item: Item) -> bool:
    """Whether it is the same on both sides."""
    converted = SCALARS.converts(item.scalar, "fbs") or isinstance(item.plain, EnumRef)
    return item.is_inline and not converted
