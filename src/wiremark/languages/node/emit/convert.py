"""Code that applies a codec's functions to the scalars that its library holds in another form.

It follows only the paths that lead to a kind for which the codec gave a function.
"""

from collections.abc import Collection
from functools import partial

from wiremark.codegen.plan import MappedTypes
from wiremark.codegen.source_text import join_blocks, text
from wiremark.data.model import (
    ROOT,
    Composite,
    EnumRef,
    ListOf,
    Role,
    Scalar,
    Schema,
    StructRef,
    Type,
    required,
)
from wiremark.data.scalars import Kind, Spelling
from wiremark.languages.node.emit.naming import function_suffixes
from wiremark.languages.node.emit.plain import field_value
from wiremark.languages.node.emit.syntax import block, literal, prelude, property_of, with_item

_TIME_TEXT, _DECIMAL_NUMBER, _OPEN_ENUM = "timeText", "decimalNumber", "openEnum"
KINDS = (
    *("bytes", "timestamp", "i64", "u64", "f32", "f64"),
    *("uuid", "date", "decimal", _TIME_TEXT, _DECIMAL_NUMBER),
)


def convert_module(schema: Schema, kinds: Collection[str] = KINDS) -> str:
    converters = _Converters(schema, kinds)
    factories = [converters.factory("copying", True), converters.factory("inPlace", False)]
    return text([prelude("kindOf"), converters.spellings(), *factories])


def enums_module(schema: Schema) -> str | None:
    """For a format that writes symbols as text: it puts an enum's `unknown` for any new one."""
    converters = _Converters(schema, [_OPEN_ENUM])
    if not converters.reach(StructRef(ROOT)):
        return None
    blocks = [
        [
            f"const known{suffix} = new Set({literal(enum.symbols)});",
            f"const convert{suffix} = (symbol) => "
            f"known{suffix}.has(symbol) ? symbol : {literal(enum.unknown)};",
        ]
        for name, enum in schema.enums.items()
        if enum.unknown is not None and (suffix := converters.suffixes[EnumRef(name)])
    ]
    export = f"exports.withKnownSymbols = {converters.function(StructRef(ROOT))};"
    return text([prelude("kindOf"), *blocks, converters.functions(copies=False), [export]])


def kinds_in(schema: Schema) -> list[str]:
    found = {_kind(schema, each) for each in schema.types()}
    return [each for each in KINDS if each in found]


def _kind(schema: Schema, type_: Type) -> str | None:
    """What a codec calls it. A timestamp and a decimal each have two plain forms."""
    if isinstance(type_, EnumRef) and schema.enums[type_.name].unknown is not None:
        return _OPEN_ENUM
    if not isinstance(type_, Scalar):
        return None
    if type_.kind is Kind.TIMESTAMP and type_.spelling:
        return _TIME_TEXT
    return _DECIMAL_NUMBER if type_.is_number else str(type_)


def _printing(spelling: Spelling) -> dict[str, object]:
    return {name: getattr(spelling, name) for name in ("digits", "step", "separator", "zone")}


class _Converters:
    def __init__(self, schema: Schema, kinds: Collection[str]) -> None:
        self.schema, self.suffixes = schema, function_suffixes(schema)
        self.holders = {kind: MappedTypes(schema, partial(self._is_of, kind)) for kind in kinds}
        self.times = [each for each in self.holders.get(_TIME_TEXT, ()) if isinstance(each, Scalar)]

    def _is_of(self, kind: str, type_: Type) -> bool:
        return _kind(self.schema, type_) == kind

    def spellings(self) -> list[str]:
        return [
            f"const spelling{self.suffixes[each]} = {literal(_printing(each.spelling))};"
            for each in self.times
            if each.spelling
        ]

    def reach(self, type_: Type) -> list[str]:
        return [kind for kind, holders in self.holders.items() if type_ in holders]

    def _if_wanted(self, type_: Type, rest: str) -> str:
        # The root's own test has settled it, if there is only one kind.
        return f"({' || '.join(self.reach(type_))}) && {rest}" if len(self.holders) > 1 else rest

    def function(self, type_: Type) -> str:
        held = required(type_)
        if isinstance(held, Scalar) and held not in self.times:
            return str(_kind(self.schema, held))
        return f"convert{self.suffixes[held]}"

    def functions(self, copies: bool) -> list[str]:
        return join_blocks(
            block(f"function {self.function(each)}(value)", with_item(self._body(each, copies)))
            for each in self.schema.types()
            if isinstance(each, Composite) and self.reach(each)
        )

    def factory(self, name: str, copies: bool) -> list[str]:
        """It gives the converters of the root and of `Last`, where they have anything to do."""
        times = [
            f"const {self.function(each)} = (time) => "
            f"{_TIME_TEXT}(time, spelling{self.suffixes[each]});"
            for each in self.times
        ]
        entries = [
            f"{label}: ({' || '.join(self.reach(type_))}) && {self.function(type_)}"
            for label, type_ in zip(("root", "last"), self.schema.roots, strict=False)
            if self.reach(type_)
        ]
        body = join_blocks([times, self.functions(copies), [f"return {{ {', '.join(entries)} }};"]])
        return block(f"exports.{name} = ({{ {', '.join(self.holders)} }}) =>", body, ";")

    def _body(self, type_: Composite, copies: bool) -> list[str]:
        copy = "value.slice()" if isinstance(type_, ListOf) else "{ ...value }"
        start = [f"value = {copy};"] if copies else []
        if not isinstance(type_, StructRef):
            loop = (
                "for (let at = 0; at < value.length; at++)"
                if isinstance(type_, ListOf)
                else "for (const at of Object.keys(value))"
            )
            step = f"if ((item = value[at]) != null) value[at] = {self.function(type_.element)}"
            return [*start, f"{loop} {step}(item);", "return value;"]
        struct = self.schema.structs[type_.name]
        bare = self.schema.is_bare(struct)
        if bare and struct.role is Role.WRAPPER:
            return [f"return {self.function(struct.fields[0].type)}(value);"]
        steps = []
        for each in struct.fields:
            if self.reach(each.type):
                is_there = f"(item = {field_value(self.schema, struct, each)}) != null"
                store = "return" if bare else f"{property_of('value', each.key)} ="
                converted = f"{store} {self.function(each.type)}(item);"
                steps.append(f"if ({self._if_wanted(each.type, is_there)}) {converted}")
        return [*([] if bare else start), *steps, "return value;"]
