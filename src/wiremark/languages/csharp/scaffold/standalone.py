"""The plain types as one file that reads the sample with System.Text.Json."""

from dataclasses import replace

from wiremark.codegen.source_text import join_blocks, text
from wiremark.data.model import Schema
from wiremark.languages.codec import Codec
from wiremark.languages.csharp.emit.annotations import Annotations
from wiremark.languages.csharp.emit.plain import CSharpTypes, block
from wiremark.languages.csharp.scaffold.editing import own_source, pruned, split_head, used_names
from wiremark.languages.csharp.scaffold.json_class import json_converters
from wiremark.languages.csharp.scaffold.library import support_files

# Apart from the types, one of which may be named Type or Stream.
_HELPERS = "JsonSupport"
_WRAPPER = "[JsonConverter(typeof(UnwrappedConverter<$type>))]"


def standalone_types(schema: Schema, json_codec: Codec) -> str:
    annotations = replace(Annotations.of(json_codec.header), wrapper=_WRAPPER)
    types = CSharpTypes(schema, json_codec.header, [annotations])
    declarations = join_blocks(types.declarations())
    sources = support_files(types) | {
        "converters": json_converters(json_codec),
        "reading": own_source("scaffold/templates/JsonReading.cs"),
    }
    used = used_names("\n".join(declarations)).difference(types.names.types.values())
    parts = [split_head(each) for each in pruned(sources, used).values()]
    namespaces = ["System", "System.Collections.Generic", *types.settings.usings]
    namespaces += ["System.Linq", _HELPERS] if parts else []
    usings = {f"using {each};" for each in namespaces}
    usings.update(line for head, _ in parts for line in head.splitlines())
    helpers = join_blocks(code.split("\n") for _, code in parts)
    return text(
        [
            ["#nullable disable warnings", "#nullable enable annotations"],
            sorted(filter(None, usings), key=lambda line: line.removesuffix(";")),
            block(f"namespace {types.namespace}", declarations),
            block(f"namespace {_HELPERS}", helpers) if helpers else [],
        ]
    )
