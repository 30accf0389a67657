"""What `wiremark schema --as rust` prints: one file of types that read the sample."""

import re

import msgspec

from wiremark.data.model import Schema
from wiremark.languages.codec import Codec
from wiremark.languages.rust.emit.plain import RustTypes
from wiremark.languages.rust.scaffold.codec_files import prepared
from wiremark.languages.rust.scaffold.imports import tidy_imports
from wiremark.languages.rust.scaffold.pruning import pruned

# Each needs the feature `serde`.
_TYPE_CRATES = ("chrono", "rust_decimal", "uuid")


def printed_types(schema: Schema, json_codec: Codec) -> str:
    header = json_codec.header
    bytes_type = header.types["bytes"].rpartition("::")[2]
    header = msgspec.structs.replace(header, types=header.types | {"bytes": bytes_type})
    types = RustTypes(schema, header, printed=True)
    source, crates = types.file(), ["serde_json", "serde (feature `derive`)"]
    crates += [f"{name} (feature `serde`)" for name in _TYPE_CRATES if f"{name}::" in source]
    if types.byte_strings:
        helper = tidy_imports(pruned({"": prepared(json_codec.source, ())}, [bytes_type])[""])
        helper = re.sub(r"::\{(\w+)\};", r"::\1;", re.sub(r"\n{3,}", "\n\n", helper))
        source += f"\n{helper.strip()}\n"
        crates.append("base64")
    needs = "".join(f"// - {each}\n" for each in crates)
    return (
        f"// Read a record with `serde_json::from_str::<Root>(text)`. It needs:\n{needs}\n{source}"
    )
