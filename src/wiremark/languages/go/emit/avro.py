"""The Avro schema of a Go codec, and the mapping between its own types and the plain ones."""

import json

from wiremark.codegen.idl.avro import AvroFile
from wiremark.codegen.source_text import unicode_literal
from wiremark.data.model import Schema
from wiremark.languages.codec import Header
from wiremark.languages.go.emit.avro_generic import GenericUnions
from wiremark.languages.go.emit.avro_registered import RegisteredUnions
from wiremark.languages.go.emit.plain import GoTypes


def sources(schema: Schema, header: Header) -> dict[str, str]:
    file, types = AvroFile(schema), GoTypes(schema, header)
    is_generic = types.settings.avro_unions == "generic"
    mapping = GenericUnions(types, file) if is_generic else RegisteredUnions(types, file)
    text = [f"const avroSchema = {unicode_literal(json.dumps(file.declarations()[0]))}"]
    more = [
        # A scaffold embeds the .avsc file.
        [] if schema.published else text,
        *mapping.union_declarations(),
        *mapping.own_types(),
        *mapping.optional_functions(),
    ]
    return {"mapping.go": mapping.mapping_file(more)}
