"""The plain types as one file, which an ObjectMapper with Jackson's JavaTimeModule can read."""

import re
from dataclasses import replace

import msgspec

from wiremark.codegen.source_text import join_blocks, text
from wiremark.data.model import ROOT, Field, Role, Scalar, Schema, leaf, with_leaf
from wiremark.languages.codec import Header
from wiremark.languages.java.emit.plain import JavaTypes, block
from wiremark.languages.java.emit.spellings import needs_time_parser

_IMPORTS = [
    "com.fasterxml.jackson.annotation.JsonCreator",
    "com.fasterxml.jackson.annotation.JsonFormat",
    "com.fasterxml.jackson.annotation.JsonValue",
    "com.fasterxml.jackson.core.JsonParser",
    "com.fasterxml.jackson.core.type.TypeReference",
    "com.fasterxml.jackson.databind.DeserializationContext",
    "com.fasterxml.jackson.databind.JsonDeserializer",
    "com.fasterxml.jackson.databind.annotation.JsonDeserialize",
    "java.io.IOException",
]
_TOKENS = {
    "bool": "VALUE_TRUE, VALUE_FALSE",
    "number": "VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT",
    "string": "VALUE_STRING",
    "list": "START_ARRAY",
    "object": "START_OBJECT",
}
_READER = "JsonReader"
_HOW = "// Read with new ObjectMapper().findAndRegisterModules(), and jackson-datatype-jsr310."


def listing(schema: Schema, header: Header) -> str:
    settings = header.types | {"imports": [*header.types["imports"], *_IMPORTS]}
    header = msgspec.structs.replace(header, types=settings | {"spelled_field": ""})
    types = _Listed(_with_odd_times_as_text(schema), header, [_READER, "Override"])
    declarations = types.declarations()
    # Only one class of a file can be public.
    blocks = [
        lines if name == ROOT else [line.removeprefix("public ") for line in lines]
        for name, lines in declarations.items()
    ]
    used = set(re.findall(r"\w+", text(blocks)))
    imports = (it for it in types.imports(list(declarations)) if it.rpartition(".")[2] in used)
    return text([[_HOW], [f"import {name};" for name in sorted(imports)], *blocks])


def _with_odd_times_as_text(schema: Schema) -> Schema:
    def readable(member: Field) -> Field:
        as_text = with_leaf(member.type, lambda _: Scalar.STRING)
        return replace(member, type=as_text) if needs_time_parser(member) else member

    structs = {
        name: replace(struct, fields=tuple(map(readable, struct.fields)))
        for name, struct in schema.structs.items()
    }
    return replace(schema, structs=structs)


class _Listed(JavaTypes):
    def _class(self, name: str) -> list[str]:
        struct = self.schema.structs[name]
        if struct.role is Role.WRAPPER:
            return self._wrapper(name)
        return self._mixed(name) if self.schema.is_bare(struct) else super()._class(name)

    def _field(self, struct: str, member: Field, key: str, number: int, position: int) -> str:
        held, declared = leaf(member.type), super()._field(struct, member, key, number, position)
        # By default Jackson writes these as numbers.
        is_text = self.boxed(held) in ("Instant", "LocalDate", "BigDecimal")
        if is_text and self.schema.json_kind(held) == "string":
            return f"@JsonFormat(shape = JsonFormat.Shape.STRING) {declared}"
        return declared

    def _wrapper(self, name: str) -> list[str]:
        held = self.boxed(self.schema.structs[name].fields[0].type)
        creator = block(f"public {self.root}({held} value)", ["this.value = value;"])
        members = [
            [f"@JsonValue public {held} value;"],
            ["@JsonCreator(mode = JsonCreator.Mode.DELEGATING)", *creator],
        ]
        return block(f"public class {self.root}", join_blocks(members))

    def _mixed(self, name: str) -> list[str]:
        own, fields, held, cases = self.names.types[name], [], [], []
        for member in self.schema.structs[name].fields:
            field, type_ = self.names.fields[name][member.key], self.boxed(member.type)
            fields.append(f"public {type_} {field};")
            held.append(f"if ({field} != null) return {field};")
            tokens = _TOKENS[str(self.schema.json_kind(member.type))]
            read = f"in.readValueAs(new TypeReference<{type_}>() {{}})"
            cases.append(f"case {tokens} -> value.{field} = {read};")
        cases.append(f"default -> context.handleUnexpectedToken({own}.class, in);")
        body = [f"var value = new {own}();", *block("switch (in.currentToken())", cases)]
        head = f"public {own} deserialize(JsonParser in, DeserializationContext context)"
        method = ["@Override", *block(f"{head} throws IOException", [*body, "return value;"])]
        members = [
            fields,
            ["@JsonValue", *block("Object held()", [*held, "return null;"])],
            block(f"static class {_READER} extends JsonDeserializer<{own}>", method),
        ]
        annotation = f"@JsonDeserialize(using = {own}.{_READER}.class)"
        return [annotation, *block(f"public class {own}", join_blocks(members))]
