"""Adding to a published schema what newer records need, and nothing else.

The values decide whether an old type still fits. A small sample is inferred differently, with a
string for an enum or no variants, so its own schema only gives the types of new fields.
"""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from wiremark.codegen.idl.proto import ProtoFile
from wiremark.data.conform import Mismatch, record_reader
from wiremark.data.dataset import Dataset
from wiremark.data.given import Dialect
from wiremark.data.limits import MAX_STRUCT_FIELDS
from wiremark.data.logical import packed, printed
from wiremark.data.model import (
    INTEGER_RANGES,
    ROOT,
    EnumRef,
    Field,
    ListOf,
    MapOf,
    Role,
    Scalar,
    Schema,
    StructRef,
    Type,
    leaf,
    optional,
    required,
    with_leaf,
)
from wiremark.data.paths import ROOT_PATH, element_path, entry_path, field_path
from wiremark.scaffolding.json_values import json_value
from wiremark.scaffolding.naming import TypeNames
from wiremark.scaffolding.publishing import with_room
from wiremark.scaffolding.safety import UnsafeChange
from wiremark.scaffolding.variants import VariantError, grown_variants, tag_of

# With more, a FlatBuffers enum would need a wider integer.
_MOST_SYMBOLS = 128
# The struct that directly holds some values, and its object for each of them.
_Holders = tuple[str, list[dict[str, Any]]] | None


def grown(earlier: Schema, dataset: Dataset, root_name: str) -> Dataset:
    """The dataset's records in the earlier schema with its additions. Raises UnsafeChange."""
    values = [json_value(dataset.schema, each) for each in dataset.records]
    if dataset.inferred and dataset.texts is None:
        values = [_with_text_cells(earlier, each) for each in values]
    growth = _Growth(earlier, dataset.schema, root_name)
    growth.visit(StructRef(ROOT), values, [StructRef(ROOT)], ROOT_PATH)
    schema = with_room(growth.schema)
    read, records, problems = record_reader(schema, Dialect.JSON), [], dict(growth.problems)
    # What follows from those would say nothing new, and may quote the keys of a map.
    explained = tuple(path + step for path in problems for step in ".[")
    for value in values:
        try:
            records.append(read(value))
        except Mismatch as mismatch:
            for place, (_, text) in zip(mismatch.places, mismatch.problems, strict=True):
                is_echo = place.startswith(explained) or (problems and "x-variants" in text)
                if not is_echo and ROOT_PATH not in growth.problems:
                    problems.setdefault(place, f"{place}: {text.replace('x-variants', 'variants')}")
    if problems:
        raise UnsafeChange(list(problems.values()))
    return replace(dataset, schema=schema, records=records, json_form=None)


def _with_text_cells(earlier: Schema, row: dict[str, Any]) -> dict[str, Any]:
    """A table's column of text may hold only digits this time."""
    texts = {each.key for each in earlier.root.fields if required(each.type) == Scalar.STRING}
    return {key: str(cell) if key in texts else cell for key, cell in row.items()}


class _Growth:
    def __init__(self, earlier: Schema, found: Schema, root_name: str) -> None:
        self._earlier, self._found, self._root_name = earlier, found, root_name
        self._structs, self._enums = dict(earlier.structs), dict(earlier.enums)
        self.schema = Schema(self._structs, self._enums)
        declared = ProtoFile(earlier, numbered=False)
        taken = [each.name for each in declared.all_messages] + [it.name for it in declared.enums]
        self._names = TypeNames([root_name, *taken, *earlier.structs, *earlier.enums])
        self._copies: dict[Type, Type] = {}
        # By path.
        self.problems: dict[str, str] = {}

    def visit(
        self, type_: Type, values: list[Any], found: list[Type], path: str, holders: _Holders = None
    ) -> None:
        """`found` has the types that the new sample has at this place."""
        if all(each is None for each in values):
            return
        found = self._unwrapped(found)
        match required(type_):
            case ListOf(element):
                items = [it for each in values if type(each) is list for it in each]
                inner = [each.element for each in found if isinstance(each, ListOf)]
                self.visit(element, items, inner, element_path(path))
            case MapOf(element):
                items = [it for each in values if type(each) is dict for it in each.values()]
                self.visit(element, items, self._members(found, None), entry_path(path))
            case StructRef(name) if self._structs[name].role is Role.RECORD:
                self._record(name, values, found, path, holders)
            case StructRef(name):
                for each in self._structs[name].fields:
                    is_whole = self._structs[name].role is Role.WRAPPER
                    if is_whole or isinstance(required(each.type), ListOf | MapOf | StructRef):
                        self.visit(each.type, values, found, path)
            case EnumRef(name):
                self._enum(name, values, found, path)
            case Scalar() as scalar:
                if cause := next(filter(None, (_loss(scalar, each) for each in values)), None):
                    self.problems[path] = f"{path}: {cause}"

    def _unwrapped(self, found: Sequence[Type]) -> list[Type]:
        """Without optionals and wrappers of ours, which add no level to the JSON."""
        plain: list[Type] = []
        for each in dict.fromkeys(map(required, found)):
            struct = self._found.structs[each.name] if isinstance(each, StructRef) else None
            if struct and struct.role is not Role.RECORD:
                plain += self._unwrapped([it.type for it in struct.fields])
            else:
                plain.append(each)
        return plain

    def _fields(self, found: Sequence[Type]) -> list[Field]:
        structs = (self._found.structs[each.name] for each in found if isinstance(each, StructRef))
        return [each for struct in structs for each in struct.fields]

    def _members(self, found: Sequence[Type], key: str | None) -> list[Type]:
        """The types that objects have under a key, or under any."""
        fields = [each.type for each in self._fields(found) if key in (None, each.key)]
        return fields + [each.element for each in found if isinstance(each, MapOf)]

    def _enum(self, name: str, values: list[Any], found: list[Type], path: str) -> None:
        enum = self._enums[name]
        seen = {each for each in values if type(each) is str}
        seen.update(
            *(self._found.enums[it.name].symbols for it in found if isinstance(it, EnumRef))
        )
        if not enum.inferred or not (added := sorted(seen.difference(enum.symbols))):
            return
        if len(enum.symbols) + len(added) > _MOST_SYMBOLS:
            self.problems[path] = f"{path}: it is an enum, and has over {_MOST_SYMBOLS} values now"
            return
        first = max(enum.numbers) + 1
        numbers = (*enum.numbers, *range(first, first + len(added)))
        self._enums[name] = replace(enum, symbols=(*enum.symbols, *added), proto_numbers=numbers)

    def _record(
        self, name: str, values: list[Any], found: list[Type], path: str, holders: _Holders
    ) -> None:
        struct = self._structs[name]
        objects = [each for each in values if type(each) is dict]
        keys = {each.key for each in struct.fields}
        if any(isinstance(each, MapOf) for each in found) and set().union(*objects) - keys:
            self.problems[path] = f"{path}: it has fixed fields, and is a map now"
            return
        added: dict[str, Field] = {}
        for each in self._fields(found):
            if each.key not in keys and each.key not in added:
                added[each.key] = self._new_field(each, name)
        if len(keys) + len(added) > MAX_STRUCT_FIELDS:
            self.problems[path] = f"{path}: it has over {MAX_STRUCT_FIELDS:,} fields now"
        variants = struct.variants
        if variants:
            try:
                tagged, known = self._tagged(name, values, holders)
                variants = grown_variants(struct, list(added), tagged, known, path)
            except VariantError as error:
                self.problems[error.path] = f"{error.path}: {error}"
        fields = (*struct.fields, *added.values())
        self._structs[name] = replace(struct, fields=fields, variants=variants)
        if variants and self.schema.holds_itself(name):
            self.problems[path] = f"{path}: it has variants, and holds itself now"
        for each in fields:
            column = [it.get(each.key) for it in objects]
            inner = self._members(found, each.key)
            self.visit(each.type, column, inner, field_path(path, each.key), (name, objects))

    def _tagged(
        self, name: str, values: list[Any], holders: _Holders
    ) -> tuple[list[tuple[str | None, dict[str, Any]]], Sequence[str]]:
        """Each object with its tag, and the tags that were published."""
        holder, outer = holders or (None, values)
        known = self._earlier.structs
        if name not in known or not (
            tag := tag_of(self._earlier, name, holder if holder in known else None)
        ):
            return [], ()
        owner = known[holder if holder and tag.is_outer else name]
        held = next(leaf(each.type) for each in owner.fields if each.key == tag.key)
        assert isinstance(held, EnumRef)
        pairs = zip(outer if tag.is_outer else values, values, strict=True)
        tags = ((source.get(tag.key), each) for source, each in pairs if type(each) is dict)
        tagged = [(symbol if type(symbol) is str else None, each) for symbol, each in tags]
        return tagged, self._earlier.enums[held.name].symbols

    def _new_field(self, member: Field, owner: str) -> Field:
        qualifiers = member.key, self._root_name if owner == ROOT else owner
        type_ = with_leaf(member.type, lambda each: self._copy(each, *qualifiers))
        return replace(member, type=optional(type_))

    def _copy(self, held: Type, key: str, owner: str) -> Type:
        """A type of the new sample, and all that it holds, under names that are free."""
        if not isinstance(held, StructRef | EnumRef) or held in self._copies:
            return self._copies.get(held, held)
        if isinstance(held, EnumRef):
            enum, namesake = self._found.enums[held.name], self._enums.get(held.name)
            if namesake and namesake.inferred and set(enum.symbols) & set(namesake.symbols):
                return held
            self._enums[name := self._names.claim(held.name, owner, key)] = enum
            self._copies[held] = EnumRef(name)
            return self._copies[held]
        name = self._names.claim(key if held.name == ROOT else held.name, key, owner)
        self._copies[held] = StructRef(name)
        self._structs[name] = struct = self._found.structs[held.name]

        def copied(member: Field) -> Field:
            type_ = with_leaf(member.type, lambda each: self._copy(each, member.key, name))
            return replace(member, type=type_)

        self._structs[name] = replace(struct, fields=tuple(map(copied, struct.fields)))
        return self._copies[held]


def _loss(scalar: Scalar, value: Any) -> str | None:
    """What the reader lets through, though a project would change or refuse it."""
    if scalar in INTEGER_RANGES and type(value) in (float, Decimal):
        return "expected an integer, got a number with a point or too many digits"
    if scalar == Scalar.F64 and type(value) is Decimal and Decimal(repr(float(value))) != value:
        return "a number has more digits than f64 holds"
    if not scalar.spelling or scalar.is_irregular or value is None:
        return None
    if scalar.is_number or type(value) is not str:
        is_right = scalar.is_number == (type(value) is not str)
        return (
            None
            if is_right
            else f"a {scalar} is not a {'number' if scalar.is_number else 'string'} now"
        )
    try:
        if printed(scalar, packed(scalar, value)) == value:
            return None
    except (ValueError, ArithmeticError):
        return f"a value is not a {scalar}"
    return f"a {scalar} has other digits or another spelling than the schema has room for"
