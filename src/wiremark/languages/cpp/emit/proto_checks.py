"""Refusing a plain value that its message would change. Only scaffolds check: workers' all fit."""

from wiremark.codegen.idl.proto import Message, ProtoField, by_integer_type
from wiremark.codegen.source_text import text
from wiremark.languages.cpp.emit.plain import block

_INTEGERS = by_integer_type(
    int32="std::int32_t", int64="std::int64_t", uint32="std::uint32_t", uint64="std::uint64_t"
)
_HELPERS = {
    "require_uint32(": """\
inline void require_uint32(std::int64_t number) {
  if (number == static_cast<std::uint32_t>(number)) return;
  throw std::runtime_error("32 unsigned bits cannot hold " + std::to_string(number));
}""",
    "require_key<": """\
template <class Key>
void require_key(const std::string& key) {
  if (key == std::to_string(static_cast<Key>(std::strtoull(key.c_str(), nullptr, 10)))) return;
  throw std::runtime_error("not an integer of the map's key type: " + key);
}""",
    "require_bool_key(": """\
inline void require_bool_key(const std::string& key) {
  if (key != "true" && key != "false") throw std::runtime_error("not true or false: " + key);
}""",
}


def helpers(functions: list[list[str]]) -> list[list[str]]:
    """The definitions of those that these functions call."""
    code = text(functions)
    return [source.splitlines() for call, source in _HELPERS.items() if f" {call}" in code]


def statements(
    message: Message, places: list[tuple[ProtoField, str]], *, is_variant: bool
) -> list[str]:
    lines: list[str] = []
    for field, place in places:
        if not (field.may_be_absent or is_variant):
            lines += _ranges(field, place)
        elif checks := _ranges(field, f"(*{place})"):
            lines += block(f"if ({place})", checks)
    is_set = {field.number: f"bool({place})" for field, place in places}
    for name, members in message.given_oneofs.items():
        if len(members) > 1:
            count = " + ".join(is_set[each.number] for each in members)
            error = f'std::runtime_error("this {message.name} has more than one field of {name}")'
            lines += block(f"if ({count} > 1)", [f"throw {error};"])
    return lines


def _ranges(field: ProtoField, place: str) -> list[str]:
    """A plain value holds a uint32 in 64 bits, and any key of a map as a string."""
    held = {"map": "pair.second", "repeated": "item"}.get(field.label, place)
    is_narrow = _INTEGERS.get(field.item.proto) == "std::uint32_t"
    checks = [f"require_uint32({held});"] if is_narrow else []
    if field.label == "map" and field.map_key == "bool":
        checks.append("require_bool_key(pair.first);")
    elif field.label == "map" and field.map_key in _INTEGERS:
        checks.append(f"require_key<{_INTEGERS[field.map_key]}>(pair.first);")
    if checks and field.is_collection:
        return block(f"for (const auto& {held.partition('.')[0]} : {place})", checks)
    return checks
