"""Lift and lower between Python's plain values and protobuf's messages.

Lifting builds nested dicts for one call of the root's constructor, which fills the whole message
in native code and is quicker than setting fields one by one.
"""

from wiremark.languages.python.plain import assemble, block, field_values
from wiremark.languages.source_text import indent, text
from wiremark.schema.idl.proto import TIMESTAMP, Item, Message, ProtoField, ProtoFile
from wiremark.schema.model import ROOT, Schema

_PRELUDE = f"""\
from datetime import datetime, timedelta

from schema_pb2 import {ROOT}
from wiremark_plain import EPOCH

def lift(value):
    return {ROOT}(**lift_{ROOT}(value))

def lift_time(value):
    since = value - EPOCH
    return {{"seconds": since.days * 86400 + since.seconds, "nanos": since.microseconds * 1000}}

def lower_time(own):
    return EPOCH + timedelta(0, own.seconds, own.nanos // 1000)"""


def mapping_module(schema: Schema, file: ProtoFile) -> str:
    blocks = [_PRELUDE.splitlines()]
    for enum in file.enums:
        numbers = {symbol: number for symbol, _, number in enum.values}
        symbols = {number: symbol for symbol, number in numbers.items()}
        blocks.append(
            [
                f"lift_{enum.name} = {numbers!a}.__getitem__",
                f"lower_{enum.name} = {symbols!a}.__getitem__",
            ]
        )
    for message in file.messages:
        blocks.append(block(f"def lift_{message.name}(value)", _lift_body(schema, message)))
        blocks.append(block(f"def lower_{message.name}(own)", _lower_body(schema, message)))
    return text([*blocks, [f"lower = lower_{ROOT}"]])


def _lift_body(schema: Schema, message: Message) -> list[str]:
    name = message.struct
    values = ["value"] if name is None else field_values(schema, schema.structs[name])
    entries = []
    for field, value in zip(message.fields, values, strict=True):
        # The constructor takes None for a field that is not set.
        lifted = _lift_field(field, value)
        if field.may_be_absent and lifted != value:
            lifted = f"None if (held := {value}) is None else {_lift_field(field, 'held')}"
        entries.append(f"'{field.name}': {lifted},")
    return ["return {", *indent(entries, "    "), "}"]


def _lift_field(field: ProtoField, value: str) -> str:
    item = _convert("lift", field.item, "item")
    match field.label:
        case "repeated":
            return value if item == "item" else f"[{item} for item in {value}]"
        case "map":
            key = {"string": "key", "bool": "key == 'true'"}.get(field.map_key, "int(key)")
            unchanged = (key, item) == ("key", "item")
            return value if unchanged else f"{{{key}: {item} for key, item in {value}.items()}}"
        case _:
            return _convert("lift", field.item, value)


def _lower_body(schema: Schema, message: Message) -> list[str]:
    values = [_lower_field(field) for field in message.fields]
    if message.struct is None:
        return [f"return {values[0]}"]
    return assemble(schema, schema.structs[message.struct], values)


def _lower_field(field: ProtoField) -> str:
    own = f"own.{field.name}"
    item = _convert("lower", field.item, "each")
    match field.label:
        case "repeated":
            # A slice copies in native code; iterating the container calls back for each element.
            lowered = f"{own}[:]" if item == "each" else f"[{item} for each in {own}]"
        case "map":
            key = {"string": "key", "bool": "str(key).lower()"}.get(field.map_key, "str(key)")
            lowered = f"{{{key}: {item} for key, each in {own}.items()}}"
        case _:
            lowered = _convert("lower", field.item, own)
            present = f"own.HasField('{field.name}')"
            return f"({lowered} if {present} else None)" if field.may_be_absent else lowered
    return f"({lowered} or None)" if field.may_be_absent else lowered


def _convert(direction: str, item: Item, value: str) -> str:
    if item.declared:
        return f"{direction}_{item.proto}({value})"
    return f"{direction}_time({value})" if item.proto == TIMESTAMP else value
