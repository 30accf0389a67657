"""Lift and lower between Node's plain values and protobuf messages as objects.

A message has a property for each field, and an enum is its number. The header's `proto` table says
how the library holds one. Lists and maps that need no conversion are not copied.
"""

from wiremark.codegen.idl.proto import (
    Item,
    Message,
    OneofMember,
    ProtoField,
    ProtoFile,
    by_integer_type,
)
from wiremark.codegen.idl.proto_text import proto_text
from wiremark.codegen.scalars import UNCHANGED, Conversion, Direction
from wiremark.codegen.source_text import text
from wiremark.data.model import INTEGER_RANGES, Scalar, Schema
from wiremark.languages.codec import Header
from wiremark.languages.language import proto_settings
from wiremark.languages.node.emit.checks import (
    checks_import,
    choice_checks,
    mapping_scalars,
    variant_checks,
)
from wiremark.languages.node.emit.messages import MessageForms, ProtoSettings
from wiremark.languages.node.emit.plain import assemble_part, field_value, has_marker
from wiremark.languages.node.emit.scalars import LOGICAL_MODULES
from wiremark.languages.node.emit.syntax import (
    block,
    function_of,
    literal,
    prelude,
    symbol_tables,
    with_item,
)

_LONGS = by_integer_type(
    int64=Conversion("proto.liftLong({})", "proto.lowerSigned({})"),
    uint64=Conversion("proto.liftLong({})", "proto.lowerUnsigned({})"),
)
_BIGINTS = by_integer_type(
    int64=Conversion("BigInt({})", "narrowed({})"), uint64=Conversion("BigInt({})", "narrowed({})")
)
# For a scaffold, as protobuf.js would cut an integer to its type's width.
_RANGE_CHECKS = by_integer_type(
    **{
        each: Conversion(f"checks.{each}({{}})", "{}")
        for each in ("int32", "uint32", "int64", "uint64")
    }
)
_BIG_SECONDS = Conversion("proto.withBigSeconds({})", "{}")
# A message's bytes are a view of the input.
_BYTES = Conversion("{}", "proto.copy({})")
_JSON_OBJECT = Conversion("structs.toJsonObject({})", "structs.fromJsonObject({})")
_KEY_LOWERS = by_integer_type(int64="proto.lowerSignedKeys", uint64="proto.lowerUnsignedKeys")


def sources(schema: Schema, header: Header) -> dict[str, str]:
    file = ProtoFile(schema, numbered=True)
    mapping = mapping_module(schema, file, header, "./schema.proto")
    return {"schema.proto": proto_text(file), "mapping.js": mapping}


def mapping_module(schema: Schema, file: ProtoFile, header: Header, proto_file: str) -> str:
    settings = proto_settings(header, ProtoSettings)
    mapping = _Mapping(schema, settings, MessageForms(schema, file, settings))
    blocks = [prelude("kindOf, mapValues, narrowed, put", "proto", *LOGICAL_MODULES)]
    blocks[0] += checks_import(schema)
    if mapping.forms.json_objects:
        blocks[0].append('const structs = require("./worker/structs.js");')
    for enum in file.enums:
        numbers = [(symbol, number) for symbol, _, number in enum.values]
        unknown = schema.enums[enum.source].unknown
        check = "checks.enumNumber" if schema.published else None
        blocks.append(symbol_tables(enum.name, numbers, unknown, check))
    blocks += map(mapping.lift_function, file.all_messages)
    for message in file.messages:
        blocks += mapping.lower_functions(message)
    exports = [
        f"exports.protoFile = require.resolve({literal(proto_file)});",
        f"exports.lift = lift{file.root.name};",
        f"exports.lower = lower{file.root.name};",
        *(["exports.lowerLast = lowerLast;"] if schema.peek_root else []),
    ]
    return text([*blocks, exports])


class _Mapping:
    def __init__(self, schema: Schema, settings: ProtoSettings, forms: MessageForms) -> None:
        self.schema, self.forms, self.scalars = schema, forms, mapping_scalars(schema)
        self.has_bigints, self.is_tagged = settings.longs == "bigint", settings.oneofs == "tagged"

    def _start(self, message: Message) -> list[str]:
        """A lift's checks, and its choice of a variant."""
        if message.struct is None:
            return []
        struct, lines = self.schema.structs[message.struct], []
        for members in message.given_oneofs.values():
            lines += choice_checks(self.schema, struct, [each.source for each in members])
        if not message.oneof:
            return lines
        if self.schema.published:
            return [*lines, *variant_checks(self.schema, struct)]
        tests = (
            f"{has_marker(self.schema, struct, each.variant)} ? {each.number} : "
            for each in message.oneof
        )
        return [f"const chosen = {''.join(tests)}0;"]

    def _is_chosen(self, member: OneofMember) -> str:
        if self.schema.published:
            return f"variant === {literal(member.variant.name)}"
        return f"chosen === {member.number}"

    def lift_function(self, message: Message) -> list[str]:
        entries = []
        # By a tagged oneof's name: each member's test and value.
        choices: dict[str, list[str]] = {}
        for field in message.fields:
            value = self._lifted(message, field)
            if field.oneof and self.is_tagged:
                choice = _tagged(f"(item = {value}) != null", field.name, "item")
                choices.setdefault(field.oneof, []).append(choice)
            else:
                entries.append(f"{field.name}: {value},")
        for member in message.oneof:
            test = self._is_chosen(member)
            value = f"lift{member.message.name}(value)"
            if self.is_tagged:
                choices.setdefault(message.oneof_name, []).append(_tagged(test, member.name, value))
            else:
                entries.append(f"{member.name}: {test} ? {value} : null,")
        entries += [f"{name}: {''.join(each)}null," for name, each in choices.items()]
        body = with_item([*self._start(message), *block("return", entries, ";")])
        return block(f"function lift{message.name}(value)", body)

    def _lifted(self, message: Message, field: ProtoField) -> str:
        value = "value"
        if message.struct is not None:
            value = field_value(self.schema, self.schema.structs[message.struct], field.source)
        absent = f"(item = {value}) == null"
        if _omits_default(field):
            absent += f" || {self._is_default(field.item, 'item')}"
        elif not field.may_be_absent or self._conversion(field).lift == UNCHANGED.lift:
            return self._converted("lift", field, value)
        return f"{absent} ? null : {self._converted('lift', field, 'item')}"

    def lower_functions(self, message: Message) -> list[list[str]]:
        """Each variant has one too, which makes the whole plain struct."""
        head, common = f"function lower{message.name}(own)", self._values(message, "own")
        if message.struct is None:
            return [block(head, [f"return {each};" for each in common.values()])]
        struct, choices, parts = self.schema.structs[message.struct], [], []
        for member in message.oneof:
            name, own = f"lower{member.message.name}", f"own.{member.name}"
            test = f"{own} != null"
            if self.is_tagged:
                oneof = f"own.{message.oneof_name}"
                test, own = f'{oneof}.case === "{member.name}"', f"{oneof}.value"
            choices.append(f"if ({test}) return {name}(own, {own});")
            values = common | self._values(member.message, "part")
            body = assemble_part(self.schema, struct, values, member.variant)
            parts.append(block(f"function {name}(own, part)", body))
        return [block(head, [*choices, *assemble_part(self.schema, struct, common)]), *parts]

    def _values(self, message: Message, holder: str) -> dict[str, str]:
        return {each.source.key: self._lowered(each, holder) for each in message.fields}

    def _lowered(self, field: ProtoField, holder: str) -> str:
        if field.oneof and self.is_tagged:
            value = self._converted("lower", field, f"{holder}.{field.oneof}.value")
            return f'({holder}.{field.oneof}.case === "{field.name}" ? {value} : null)'
        own = f"{holder}.{field.name}"
        value = self._converted("lower", field, own)
        if field.label == "map" and field.map_key in _KEY_LOWERS and not self.has_bigints:
            value = f"{_KEY_LOWERS[field.map_key]}({value})"
        if not field.may_be_absent:
            return value
        if _omits_default(field):
            return f"({self._is_default(field.item, f'(item = {value})')} ? null : item)"
        absent = {"repeated": f"{own}.length === 0", "map": f"proto.isEmpty({own})"}
        is_enum = field.item.declared and not field.item.is_message
        if is_enum or field.item.proto in _LONGS or field.oneof or field in self.forms.defaulted:
            # A message inherits a zero for these, and null for any other absent field.
            absent["optional"] = f'!Object.hasOwn({holder}, "{field.name}")'
        return f"({absent.get(field.label, f'{own} == null')} ? null : {value})"

    def _is_default(self, item: Item, plain: str) -> str:
        match item.plain:
            case Scalar.BYTES:
                return f"{plain}.length === 0"
            case Scalar.F32 | Scalar.F64:
                # Protobuf writes -0.0.
                return f"Object.is({plain}, 0)"
            case _:
                return f"{plain} === {literal(self.schema.default_of(item.plain))}"

    def _conversion(self, field: ProtoField) -> Conversion:
        if field in self.forms.json_objects:
            return _JSON_OBJECT
        item = self.forms.unwrapped.get(field, field.item)
        if item.declared:
            return Conversion(f"lift{item.proto}({{}})", f"lower{item.proto}({{}})")
        if item.plain == Scalar.BYTES:
            return _BYTES
        conversion = self.scalars.conversion(item.plain, "proto")
        if self.schema.published and item.plain in INTEGER_RANGES:
            conversion = conversion.then(_RANGE_CHECKS[item.proto])
        if not self.has_bigints:
            return conversion.then(_LONGS.get(item.proto, UNCHANGED))
        return conversion.then(
            _BIG_SECONDS if item.is_message else _BIGINTS.get(item.proto, UNCHANGED)
        )

    def _converted(self, direction: Direction, field: ProtoField, value: str) -> str:
        conversion = self._conversion(field)
        if not field.is_collection or conversion.apply(direction, value) == value:
            return conversion.apply(direction, value)
        function = function_of(conversion, direction)
        if field.label == "repeated":
            return f"{value}.map({function})"
        return f"mapValues({value}, {function})"


def _tagged(test: str, name: str, value: str) -> str:
    return f'{test} ? {{ case: "{name}", value: {value} }} : '


def _omits_default(field: ProtoField) -> bool:
    """Whether it has no presence on the wire, and the plain value leaves its default out."""
    return field.may_be_absent and field.label == "implicit" and not field.item.is_message
