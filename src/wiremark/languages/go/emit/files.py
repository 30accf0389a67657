"""The files that hold Go's plain types, with the methods and functions offered to a codec."""

from string import Template

from wiremark.codegen.source_text import text, unicode_literal
from wiremark.data.model import ROOT, required
from wiremark.languages.fit import has_bare_root, wire_keys
from wiremark.languages.go.emit.plain import GoTypes, block, go_file
from wiremark.languages.go.emit.scalars import MODULE, SCALAR_IMPORTS

_PACKAGE = "plain"


def type_files(types: GoTypes, codec_source: str) -> dict[str, str]:
    """The codec's file is among them: `mixed_methods` go at its end, to share its imports."""
    mixed = [name for name in types.schema.structs if types.is_bare_mixed(name)]
    methods = [method for name in mixed for method in _alternatives(types, name)] + _last(types)
    template = Template(types.settings.mixed_methods)
    given = "".join(
        f"\n//line mixed_methods:1\n{template.safe_substitute(type=types.names.types[name])}\n"
        for name in mixed
    )
    if types.settings.package is None:
        return {
            "codec.go": codec_source + given,
            "types.go": types.types_file(),
            "bare.go": go_file(SCALAR_IMPORTS, [*_bare(types), *methods]),
            **_named_files(types, "main"),
        }
    head = [[f"package {_PACKAGE}"], types.settings.package.splitlines()]
    return {
        "codec.go": codec_source,
        f"{_PACKAGE}/types.go": types.types_file(_PACKAGE),
        f"{_PACKAGE}/methods.go": text([*head, *methods]) + given,
        "types.go": go_file({f"{_PACKAGE}.": f"{MODULE}/{_PACKAGE}"}, [_aliases(types)]),
        "bare.go": go_file(SCALAR_IMPORTS, _bare(types)),
        **{f"{_PACKAGE}/{name}": code for name, code in _named_files(types, _PACKAGE).items()},
    }


def _named_files(types: GoTypes, package: str) -> dict[str, str]:
    """Apart from types.go, where a generator would give them methods of its own."""
    return {
        f"type_{name.lower()}.go": go_file(SCALAR_IMPORTS, [source.split("\n")], package)
        for name, source in types.named.values()
    }


def _aliases(types: GoTypes) -> list[str]:
    names = [*types.names.types.values(), *([types.bare] if types.defines_bare() else [])]
    names += dict.fromkeys(each.name for each in types.named.values())
    symbols = [each for enum in types.names.symbols.values() for each in enum.values()]
    return [
        *(f"type {name} = {_PACKAGE}.{name}" for name in names),
        *(f"const {name} = {_PACKAGE}.{name}" for name in symbols),
    ]


def _bare(types: GoTypes) -> list[list[str]]:
    """What lets a codec write a root without its wrapper."""
    if has_bare_root(types.schema):
        held, body = types.spell(types.schema.root.fields[0].type), f"(*{types.bare})(&root.Value)"
    else:
        held, body = types.root, "root"
    return [
        [] if types.defines_bare() else [f"type {types.bare} = {held}"],
        block(f"func bare(root *{types.root}) *{types.bare}", [f"return {body}"]),
    ]


def _alternatives(types: GoTypes, name: str) -> list[list[str]]:
    """What lets a codec write a mixed value without its wrapper."""
    own, held, slots = types.names.types[name], [], []
    for member in types.schema.structs[name].fields:
        place = f"m.{types.names.fields[name][member.key]}"
        kind = types.schema.json_kind(required(member.type))
        held += block(f"if {place} != nil", [f"return {place}"])
        slots += block(f'if kind == "{kind}"', [f"return &{place}"])
    return [
        block(f"func (m *{own}) held() any", [*held, "return nil"]),
        block(f"func (m *{own}) slot(kind string) any", [*slots, "return nil"]),
    ]


def _last(types: GoTypes) -> list[list[str]]:
    """What lets a codec peek by a library's look-up of one key."""
    if not types.schema.peek_root:
        return []
    key, place = "", "nil"
    for peeked, identifier in types.names.peeked.items():
        key, place = wire_keys(types.header, types.names, ROOT)[peeked], f"&last.{identifier}"
    return [
        block("func (*Last) key() string", [f"return {unicode_literal(key)}"]),
        block("func (last *Last) slot() any", [f"return {place}"]),
    ]
