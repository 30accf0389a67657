"""Lift and lower between C++'s plain types and the messages that protoc writes."""

from dataclasses import replace

from wiremark.codegen.idl.proto import Item, Message, ProtoEnum, ProtoField, ProtoFile
from wiremark.codegen.idl.proto_text import proto_text
from wiremark.data.model import EnumRef, Schema, is_logical
from wiremark.languages.codec import Header
from wiremark.languages.cpp.emit import proto_checks
from wiremark.languages.cpp.emit.plain import CppTypes, block, first_of, function_name, header_file
from wiremark.languages.cpp.emit.proto_names import ProtoNames, namespace
from wiremark.languages.cpp.emit.scalars import SCALARS

_LIFT_TIMESTAMP = """\
inline void lift(worker::Timestamp value, ::google::protobuf::Timestamp& message) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(value);
  message.set_seconds(seconds.time_since_epoch().count());
  message.set_nanos((value - seconds).count() * 1000);
}

inline void lower(const ::google::protobuf::Timestamp& message, worker::Timestamp& value) {
  value = worker::Timestamp(
      std::chrono::microseconds(message.seconds() * 1000000 + message.nanos() / 1000));
}"""
_LIFT_TIME = """\
template <class Time, class = std::enable_if_t<worker::is_time<Time>>>
void lift(const Time& value, ::google::protobuf::Timestamp& message) {
  const worker::Moment moment = value.moment();
  message.set_seconds(moment.seconds);
  message.set_nanos(moment.nanos);
}

template <class Time, class = std::enable_if_t<worker::is_time<Time>>>
void lower(const ::google::protobuf::Timestamp& message, Time& value) {
  value = Time(worker::Moment{message.seconds(), message.nanos()});
}"""
_CHARS = """\
template <class Range>
std::string_view chars(const Range& range) {
  return {reinterpret_cast<const char*>(range.data()), range.size()};
}"""
_BYTES = """\
inline worker::Bytes bytes(std::string_view chars) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(chars.data());
  return {start, start + chars.size()};
}"""


def sources(schema: Schema, header: Header) -> dict[str, str]:
    file = ProtoFile(schema, numbered=True)
    blocks = ProtoMapping(CppTypes(schema, header), file, ProtoNames(file)).blocks()
    # With the generated source included, the library's headers are parsed once.
    included = ["worker/codec.h", "schema.pb.cc"]
    return {"schema.proto": proto_text(file), "mapping.h": header_file(included, "mapping", blocks)}


class ProtoMapping:
    def __init__(self, types: CppTypes, file: ProtoFile, names: ProtoNames) -> None:
        self.types, self.file, self.names = types, file, names

    def blocks(self) -> list[list[str]]:
        file, held = self.file, self.types.scalar_types
        functions = [lines for message in file.messages for lines in self._message(message)]
        return [
            [f"namespace pb = {namespace(self.names.package)};"] if self.names.package else [],
            _CHARS.splitlines() if held & {"Bytes", "Uuid"} else [],
            _BYTES.splitlines() if "Bytes" in held else [],
            _LIFT_TIMESTAMP.splitlines() if "Timestamp" in held else [],
            _LIFT_TIME.splitlines() if "Time" in held else [],
            *proto_checks.helpers(functions),
            *(lines for enum in file.enums for lines in self._enum(enum)),
            [f"{head};" for message in file.all_messages for head in self._heads(message)],
            *functions,
        ]

    def _enum(self, enum: ProtoEnum) -> list[list[str]]:
        plain, own = self.types.spell(EnumRef(enum.source)), self.names.type(enum.name)
        constants = self.types.names.symbols[enum.source]
        values = {symbol: self.names.value(enum, number) for symbol, _, number in enum.values}
        lift = [
            f"static constexpr {own} kValues[] = {{{', '.join(values.values())}}};",
            "return kValues[static_cast<int>(value)];",
        ]
        cases = [f"case {own}: return {plain}::{constants[key]};" for key, own in values.items()]
        if fallback := self.types.fallback(enum.source):
            otherwise = f"return {fallback};"
        elif self.types.schema.published:
            text = f'"{enum.name} has no value " + std::to_string(number)'
            otherwise = f"throw std::runtime_error({text});"
        else:
            # The check of a worker's values reports it, with its path.
            otherwise = f"return {plain}(-1);"
        lower = [*block("switch (number)", cases), otherwise]
        return [
            block(f"inline {own} {function_name('lift', enum.name)}({plain} value)", lift),
            block(f"inline {plain} {function_name('lower', enum.name)}(int number)", lower),
        ]

    def _heads(self, message: Message) -> tuple[str, str]:
        plain, own = self.types.spell(message.plain), self.names.type(message.name)
        return (
            f"inline void lift(const {plain}& value, {own}& message)",
            f"inline void lower(const {own}& message, {plain}& value)",
        )

    def _message(self, message: Message, *, is_variant: bool = False) -> list[list[str]]:
        """A variant's fields are all optional in the plain struct, which it fills a part of."""
        lifts, lowers = [], []
        if message.struct and message.oneof:
            lifts += self.types.variant_check(message.struct)
        places = message.places(self.types.names, "value")
        if self.types.schema.published:
            lifts += proto_checks.statements(message, places, is_variant=is_variant)
        for declared, place in places:
            field = replace(declared, name=self.names.field(message, declared))
            if not (field.may_be_absent or is_variant):
                lifts += _lift_field(field, place)
                lowers += _lower_field(field, place)
                continue
            lifts += block(f"if ({place})", _lift_field(field, f"(*{place})"))
            made = f"auto& held = worker::emplace({place});"
            lowers += block(_if_present(field), [made, *_lower_field(field, "held")])
        chosen, found, variants = [], [], []
        for member in message.oneof:
            assert message.struct is not None
            marker = self.types.names.fields[message.struct][member.variant.marker]
            name = self.names.field(message, member)
            chosen.append((f"value.{marker}", [f"lift(value, *message.mutable_{name}());"]))
            found.append((f"message.has_{name}()", [f"lower(message.{name}(), value);"]))
            variants += self._message(member.message, is_variant=True)
        lift, lower = self._heads(message)
        lifts, lowers = lifts + first_of(chosen), lowers + first_of(found)
        return [block(lift, lifts), block(lower, lowers), *variants]


def _if_present(field: ProtoField) -> str:
    """Nothing for a field that always has a value."""
    if not field.may_be_absent:
        return ""
    if field.is_collection:
        return f"if (message.{field.name}_size())"
    has_presence = field.label == "optional" or field.item.is_message
    return f"if (message.has_{field.name}())" if has_presence else ""


def _is_number(item: Item) -> bool:
    return not (item.declared or item.proto in ("string", "bytes") or is_logical(item.plain))


def _lift_field(field: ProtoField, place: str) -> list[str]:
    name, item = field.name, field.item
    if field.label == "map":
        parse = "std::stoull" if field.map_key.startswith(("uint", "fixed")) else "std::stoll"
        key = {"string": "key", "bool": 'key == "true"'}.get(field.map_key, f"{parse}(key)")
        slot = f"(*message.mutable_{name}())[{key}]"
        put = f"lift(item, {slot});" if item.is_message else f"{slot} = {_lifted(item, 'item')};"
        return block(f"for (const auto& [key, item] : {place})", [put])
    if field.label == "repeated":
        if _is_number(item):
            return [f"message.mutable_{name}()->Add({place}.begin(), {place}.end());"]
        add = f"message.add_{name}({_lifted(item, 'item')});"
        return block(
            f"for (const auto& item : {place})",
            [f"lift(item, *message.add_{name}());" if item.is_message else add],
        )
    if item.is_message:
        return [f"lift({place}, *message.mutable_{name}());"]
    return [f"message.set_{name}({_lifted(item, place)});"]


def _lifted(item: Item, value: str) -> str:
    if item.declared:
        return f"{function_name('lift', item.proto)}({value})"
    return SCALARS.conversion(item.plain, "proto").lift.format(value)


def _lower_field(field: ProtoField, place: str) -> list[str]:
    own, item = f"message.{field.name}()", field.item
    if field.label == "map":
        key = {"string": "key", "bool": 'key ? "true" : "false"'}.get(
            field.map_key, "std::to_string(key)"
        )
        each = [_lower(item, "item", f"{place}[{key}]")]
        return block(f"for (const auto& [key, item] : {own})", each)
    if field.label == "repeated":
        if _is_number(item):
            return [f"{place}.assign({own}.data(), {own}.data() + {own}.size());"]
        add = f"{place}.emplace_back({_lowered(item, 'item')});"
        if item.is_message:
            add = f"worker::append({place}, [&](auto& slot) {{ lower(item, slot); }});"
        return [f"{place}.reserve({own}.size());", *block(f"for (const auto& item : {own})", [add])]
    return [_lower(item, own, place)]


def _lower(item: Item, own: str, place: str) -> str:
    return f"lower({own}, {place});" if item.is_message else f"{place} = {_lowered(item, own)};"


def _lowered(item: Item, own: str) -> str:
    if item.declared:
        return f"{function_name('lower', item.proto)}({own})"
    return SCALARS.conversion(item.plain, "proto").lower.format(own)
