"""Node: CommonJS modules, with each codec's npm packages in a folder apart."""

import json
from collections.abc import Callable
from pathlib import Path

from wiremark.data.model import Schema
from wiremark.languages.codec import Codec
from wiremark.languages.language import Build, Files, Language, Launch, Role
from wiremark.languages.node.emit.convert import convert_module
from wiremark.languages.node.emit.floor import floor_module
from wiremark.languages.node.emit.plain import keys_module, layout_json, with_wire_keys
from wiremark.languages.node.emit.typescript import parsed_types
from wiremark.languages.node.toolchain.npm import NODE, NPM, NodeCheckouts, install_dependencies
from wiremark.system import tools
from wiremark.system.children import run_step

# A build folder is a package, so that a codec can require these by its name.
_PACKAGE = {
    "name": "wiremark",
    "type": "commonjs",
    "exports": {
        "./plain": "./worker/plain.js",
        "./json-schema": "./worker/json-schema.js",
        "./mapping": "./mapping.js",
        "./partner": "./partner.js",
    },
}
_TOLERANCE = """
const strictMisfitOf = misfitOf;
misfitOf = (value, type) =>
  type.kind === "struct" && isObject(value) ? null : strictMisfitOf(value, type);
"""


class Node(Language):
    name = "node"
    extension = ".js"
    toolchain = (NODE, NPM)
    checkout_rules = NodeCheckouts()
    holds_parsed_json = True
    least_warm_seconds = 1.0
    start_seconds = 1.3

    def plain_types(self, schema: Schema, json_codec: Codec) -> str:
        return parsed_types(schema)

    def build(self, codec: Codec, schema: Schema, edit: Callable[[Files], Files] = dict) -> Build:
        held = self.held_schema(schema, codec.header)
        return super().build(codec, with_wire_keys(held, codec.header), edit)

    def tolerant_reader(self, files: Files) -> Files:
        return files | {"worker/marked.js": files["worker/marked.js"] + _TOLERANCE}

    def sources(self, schema: Schema, codec: Codec) -> dict[str, str]:
        files = {
            "package.json": json.dumps(_PACKAGE),
            "layout.json": layout_json(schema),
            "keys.js": keys_module(schema),
            "floor.js": floor_module(schema),
            "convert.js": convert_module(schema),
            "codec.js": codec.source,
        }
        files |= {"base.js": codec.base_source} if codec.base_source else {}
        return files | ({"partner.js": codec.partner.source} if codec.partner else {})

    def copy_name(self, codec: Codec, role: Role) -> str:
        return f"{role}.js"

    def fetch(self, codec: Codec, toolchain: tools.Installed, folder: Path) -> None:
        if codec.dependencies:
            install_dependencies(codec, toolchain, folder)

    def compile(self, build: Build) -> None:
        if build.codec.dependencies:
            (build.folder / "node_modules").symlink_to(build.dependencies / "node_modules")
        run_step("node --check", [build.toolchain.path, "--check", "codec.js"], cwd=build.folder)

    def launch(self, build: Build, data_bytes: int) -> Launch:
        header = build.codec.header
        flags = ["--expose-gc", *header.runtime_flags]
        if build.toolchain.version.startswith("20."):
            # It gives a reviver the source text of a number, as Node does from 21.
            flags.append("--harmony-json-parse-with-source")
        script = build.folder / "worker" / "main.js"
        return Launch([str(build.toolchain.path), *flags, str(script), *header.lacks], flags)


LANGUAGE = Node(Path(__file__).parent)
