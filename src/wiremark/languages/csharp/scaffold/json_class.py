"""FromJson and ToJson: through System.Text.Json, or through ProtoJSON for a user's .proto."""

import re
from dataclasses import replace

import msgspec
from tree_sitter import Node

from wiremark.codegen.source_text import join_blocks, text
from wiremark.codegen.syntax import text_of
from wiremark.data.model import (
    ROOT,
    EnumRef,
    MapOf,
    Optional,
    Role,
    Scalar,
    Schema,
    Struct,
    StructRef,
    Type,
    required,
)
from wiremark.languages.codec import Codec
from wiremark.languages.csharp.emit.annotations import Annotations
from wiremark.languages.csharp.emit.mapping import IdlMapping
from wiremark.languages.csharp.emit.plain import CSharpTypes, block
from wiremark.languages.csharp.emit.spellings import is_time
from wiremark.languages.csharp.scaffold.editing import (
    SYNTAX,
    declared_types,
    own_source,
    rewritten,
    without_our_marks,
)

_LIBRARY = "System.Text.Json"
# Sets its names apart from those of a codec that has the same.
_MARK = "Stj"
_SUMMARY = "/// <summary>Converts from and to JSON. An unknown key or symbol is an error.</summary>"
_REQUIRE_KEYS = [
    "// A missing key would otherwise be read as zero or null.",
    *block(
        "static void RequireKeys(JsonTypeInfo type)",
        block(
            "foreach (var property in type.Properties)",
            ["property.IsRequired = !property.IsSetNullable;"],
        ),
    ),
]
_OMIT_EMPTY = [
    "// The codec decodes a missing list or map as an empty one.",
    *block(
        "static void OmitEmpty(JsonTypeInfo type)",
        block(
            "foreach (var property in type.Properties.Where(each => each.IsGetNullable))",
            [
                "property.ShouldSerialize = (_, value) =>",
                "    value is System.Collections.IEnumerable items and not (string or byte[])",
                "        ? items.GetEnumerator().MoveNext()",
                "        : value != null;",
            ],
        ),
    ),
]


class SystemJson:
    """System.Text.Json beside a codec, which may be that library itself."""

    def __init__(self, codec: Codec, json_codec: Codec) -> None:
        sources = [each for each in (codec.source, codec.base_source) if each]
        self._source = "" if json_codec.source in sources else json_converters(json_codec)
        taken = {name for each in sources for name in declared_types(each)}
        ours = declared_types(self._source + own_source("scaffold/templates/JsonReading.cs"))
        self._renames = {name: _MARK + name for name in ours if name in taken}
        own = Annotations.of(codec.header)
        # More attributes would change what the codec writes.
        is_the_library = any(_LIBRARY in each for each in [*sources, *own.settings.usings])
        self.annotations = [own] if is_the_library else [own, self._beside(own, json_codec)]

    def _beside(self, own: Annotations, json_codec: Codec) -> Annotations:
        json = Annotations.of(json_codec.header)
        is_ambiguous = any(each.startswith("Json") for each in own.mentioned)

        def spelled(name: re.Match[str]) -> str:
            is_qualified = is_ambiguous and name[0].startswith("Json")
            return f"{_MARK}.{name[0]}" if is_qualified else self._renames.get(name[0], name[0])

        forms = {key: re.sub(r"\w+", spelled, form) for key, form in json.forms.items()}
        usings = tuple(f"{_MARK} = {it}" if is_ambiguous else it for it in json.settings.usings)
        # The options have a stricter converter for each enum.
        changes = forms | {"enum": "", "open_enum": None, "usings": usings}
        return replace(json, settings=msgspec.structs.replace(json.settings, **changes))

    def converter_files(self, types: CSharpTypes) -> dict[str, str]:
        names = self._renames | {"CustomMap": _custom_map(types) or "Dictionary"}
        reading = own_source("scaffold/templates/JsonReading.cs")
        return {
            "Support/JsonConverters.cs": SYNTAX.renamed(self._source, names),
            "Support/JsonReading.cs": SYNTAX.renamed(reading, names),
        }

    def class_file(self, types: CSharpTypes, name: str) -> str:
        schema, root = types.schema, types.spell_outside(StructRef(ROOT))
        numbers = "JsonNumberHandling.AllowNamedFloatingPointLiterals"
        if not self.annotations[-1].settings.quoted_decimal:
            numbers += " | JsonNumberHandling.AllowReadingFromString"
        settings = [
            "MaxDepth = 256,",
            "UnmappedMemberHandling = JsonUnmappedMemberHandling.Disallow,",
            "AllowDuplicateProperties = false,",
            "RespectNullableAnnotations = true,",
            f"NumberHandling = {numbers},",
        ]
        modifiers = {"OmitEmpty": _OMIT_EMPTY} if types.settings.fills_collections else {}
        if not any(each.omits_default for one in schema.structs.values() for each in one.fields):
            modifiers["RequireKeys"] = _REQUIRE_KEYS
        if modifiers:
            resolver = f"DefaultJsonTypeInfoResolver {{ Modifiers = {{ {', '.join(modifiers)} }} }}"
            settings.append(f"TypeInfoResolver = new {resolver},")
        if converters := self._converters(types):
            *listed, end = block("Converters =", [f"new {each}," for each in converters])
            settings += [*listed, f"{end},"]
        *options, end = block("static readonly JsonSerializerOptions Options = new()", settings)
        may_be_null = schema.root.role is Role.WRAPPER and isinstance(
            schema.root.fields[0].type, Optional
        )
        if_null = "new()" if may_be_null else 'throw new JsonException("a record cannot be null")'
        members = [
            [*options, f"{end};"],
            [
                f"public static {root} FromJson(string json) =>",
                f"    JsonSerializer.Deserialize<{root}>(json, Options) ?? {if_null};",
            ],
            [
                f"public static string ToJson({root} value) =>"
                " JsonSerializer.Serialize(value, Options);"
            ],
            *modifiers.values(),
        ]
        usings = [_LIBRARY, f"{_LIBRARY}.Serialization", f"{_LIBRARY}.Serialization.Metadata"]
        return _class_file(usings, name, members)

    def _converters(self, types: CSharpTypes) -> list[str]:
        schema = types.schema

        def of(name: str, type_: Type) -> str:
            return f"{self._renames.get(name, name)}<{types.spell_outside(type_)}>"

        found = [f"{of('SymbolConverter', EnumRef(name))}()" for name in schema.enums]
        for name, struct in schema.structs.items():
            if struct.role is Role.RECORD or self.annotations[-1].converts_mixed(schema, struct):
                continue
            found.append(of("UnwrappedConverter", StructRef(name)) + _key_settings(schema, struct))
        if _custom_map(types):
            maps = (each for each in schema.types() if isinstance(each, MapOf))
            found += [f"{of('MapConverter', each.element)}()" for each in maps]
        if any(map(is_time, schema.types())):
            found.append(f"{self._renames.get('UtcConverter', 'UtcConverter')}()")
        return list(dict.fromkeys(found))


def _key_settings(schema: Schema, struct: Struct) -> str:
    """Other languages' converters keep a wrapper that is not bare, so theirs is read too."""
    if schema.is_bare(struct):
        return "()"
    held = [required(each.type) for each in struct.fields]
    kinds = [
        "number" if isinstance(each, Scalar) and each.is_number else schema.json_kind(each)
        for each in held
    ]
    is_evident = len(kinds) == 1 or (None not in kinds and len(set(kinds)) == len(kinds))
    return " { ReadsKey = true }" if is_evident else " { ReadsKey = true, WritesKey = true }"


def json_converters(json_codec: Codec) -> str:
    """Its file without its adapter."""

    def without_adapter(node: Node) -> str | None:
        name = node.child_by_field_name("name") if node.type == "class_declaration" else None
        return "" if name and text_of(name) == "Adapter" else None

    return rewritten(without_our_marks(json_codec.source), without_adapter)


def proto_json_file(types: CSharpTypes, mapping: IdlMapping, name: str) -> str:
    root, own = types.spell_outside(StructRef(ROOT)), mapping.own_root
    members = [
        [
            "// The messages that a google.protobuf.Any may hold.",
            f"static readonly TypeRegistry Types = TypeRegistry.FromFiles({own}.Descriptor.File);",
            *(
                f"static readonly Json{role} {role} ="
                f" new(Json{role}.Settings.Default.WithTypeRegistry(Types));"
                for role in ("Parser", "Formatter")
            ),
        ],
        [
            f"public static {root} FromJson(string json) =>",
            f"    Mapping.Lower{mapping.root_name}(Parser.Parse<{own}>(json));",
        ],
        [
            f"public static string ToJson({root} value) =>",
            f"    Formatter.Format(Mapping.Lift{mapping.root_name}(value));",
        ],
    ]
    return _class_file(["Google.Protobuf", "Google.Protobuf.Reflection"], name, members)


def _class_file(usings: list[str], name: str, members: list[list[str]]) -> str:
    declaration = block(f"public static class {name}", join_blocks(members))
    return text([[f"using {each};" for each in usings], [_SUMMARY, *declaration]])


def _custom_map(types: CSharpTypes) -> str | None:
    """The class of the codec's own that it has in place of a dictionary."""
    found = re.fullmatch(r"(\w+)<\$element>", types.settings.map)
    return found[1] if found else None
