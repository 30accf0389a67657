"""What a C# codec may know of the schema, whatever it is, and how the worker makes that codec."""

import re
from itertools import chain

from wiremark.codegen.naming import Scope, pascal
from wiremark.codegen.source_text import text, unicode_literal
from wiremark.data.model import ROOT, WRAPPED_KEY, Scalar, StructRef, required
from wiremark.languages.csharp.emit.annotations import attributes
from wiremark.languages.csharp.emit.plain import CSharpTypes, block
from wiremark.languages.csharp.emit.scalars import SCALARS, SYSTEM_TYPES
from wiremark.languages.csharp.emit.spellings import spelling_members, time_format
from wiremark.languages.fit import has_bare_root

_COLLECTIONS = "System.Collections.Generic"
# Those of a new project that a codec is likely to need, and the worker's.
_USINGS = ["System", _COLLECTIONS, "System.IO", "System.Linq", "Wiremark"]


def support_file(types: CSharpTypes) -> str:
    schema = types.schema
    # An alias is resolved without the other directives, so it spells namespaces out.
    aliases = {
        "Root": "Plain.Root",
        "Last": "Plain.Last" if schema.peek_root else "object",
        "Bare": _qualified(bare_type(types)),
    }
    encoder, decoder = (
        "partner" if way in types.header.lacks else "own" for way in ("encode", "decode")
    )
    making = [
        "ICodec own = new Adapter();",
        *(["ICodec partner = new Partner.Adapter();"] if types.header.partner else []),
        f"return new(own, {encoder}, {decoder});",
    ]
    return text(
        [
            [f"global using {name};" for name in _USINGS],
            [f"global using {alias} = {spelled};" for alias, spelled in aliases.items()],
            [f"using {name};" for name in types.settings.usings],
            schema_class(types),
            block("static class CodecMaker", block("public static Codecs Make()", making)),
            *spelling_structs(types),
            registry(types),
        ]
    )


def bare_type(types: CSharpTypes) -> str:
    schema = types.schema
    bare = schema.root.fields[0].type if has_bare_root(schema) else StructRef(ROOT)
    return types.spell_outside(bare)


def schema_class(types: CSharpTypes) -> list[str]:
    schema, unwrapped, wrapped = types.schema, "root", "bare"
    if is_bare := has_bare_root(schema):
        value = types.names.fields[ROOT][WRAPPED_KEY]
        unwrapped, wrapped = f"root.{value}", f"new() {{ {value} = bare }}"
    scalars = dict.fromkeys(
        types.spell(each) for each in schema.types() if isinstance(each, Scalar)
    )
    scalar_types = ", ".join(f"typeof({each})" for each in scalars)
    pattern = time_format(schema)
    writes_nulls = any(each.writes_null for one in schema.structs.values() for each in one.fields)
    members = [
        f"public static Bare Unwrap(Root root) => {unwrapped};",
        f"public static Root Wrap(Bare bare) => {wrapped};",
        f"public static System.Type[] ScalarTypes => [{scalar_types}];",
        f"public const string TimeFormat = {unicode_literal(pattern) if pattern else 'null'};",
        f"public const bool HasBareRoot = {str(is_bare).lower()};",
        f"public const bool WritesNulls = {str(writes_nulls).lower()};",
    ]
    return block("static class Schema", members)


def spelling_structs(types: CSharpTypes) -> list[list[str]]:
    return [
        block(f"struct {name} : ITimeSpelling", spelling_members(spelling))
        for spelling, name in types.spellings.items()
    ]


def _qualified(spelled: str) -> str:
    namespaces = dict.fromkeys(SYSTEM_TYPES, "System") | {
        "List": _COLLECTIONS,
        "Dictionary": _COLLECTIONS,
    }
    return re.sub(
        rf"(?<![\w.])({'|'.join(namespaces)})\b",
        lambda name: f"{namespaces[name[0]]}.{name[0]}",
        spelled,
    )


def registry(types: CSharpTypes) -> list[str]:
    """A partial class with an attribute for every type in use, as source generators want."""
    if not types.settings.registered:
        return []
    used = [each for type_ in types.schema.types() for each in (required(type_), type_)]
    distinct: dict[str, str] = {}
    scope = Scope(["GetTypeInfo"])
    for each in used:
        if isinstance(each, Scalar):
            distinct.setdefault(types.spell_outside(each), SCALARS[each].runtime_name)
        elif (spelled := types.spell_outside(each)) not in distinct:
            distinct[spelled] = scope.claim(f"{types.describe(each)} info", pascal, "type")
    form = types.settings.registered
    above = [attributes(form, type=spelled, name=name) for spelled, name in distinct.items()]
    return [*chain.from_iterable(above), "partial class Registry;"]
