"""Node's project for `wiremark scaffold`: a CommonJS package with TypeScript declarations."""

import json
import shlex
from collections.abc import Collection
from pathlib import Path
from typing import Any

from wiremark.errors import InputError
from wiremark.languages.language import Fetched
from wiremark.languages.node import LANGUAGE
from wiremark.languages.node.scaffold.fitting import with_marks_applied
from wiremark.languages.node.scaffold.idls import GENERATOR, generate, loads_json
from wiremark.languages.node.scaffold.sources import TEMPLATES, Sources
from wiremark.languages.node.toolchain.npm import NODE, lock_file
from wiremark.languages.node.toolchain.prettier import PRINT_WIDTH, prettier
from wiremark.languages.scaffolder import Manual, Project, Scaffolder, write_files

_LEAST_NODE = ".".join(map(str, NODE.oldest))
_CONVERTER, _TEST = "bin/convert.js", "test/round-trip.test.js"
_SHARED, _ENUMS = "src/support/shared.js", "src/enums.js"
_HAS_BIGINTS = "const hasBigints = true;"
_FILES = {
    "src/index.js": "what the package exports",
    "src/index.d.ts": "the types of the records and the functions",
    "src/codec.js": "the library and its settings",
    "src/mapping.js": "between records and the library's own form",
    "src/schema.json": "the schema, in the form that the library loads",
    "src/json.js": "`fromJson` and `toJson`",
    _CONVERTER: "the converter",
    _TEST: "the round trip of the records beside it",
}


class NodeScaffolder(Scaffolder):
    def write(self, project: Project, folder: Path) -> Manual:
        codec = project.codec
        if len(codec.header.lacks) > 1:
            raise InputError(f"{codec.id} neither encodes nor decodes a whole record")
        if any(map(LANGUAGE.checkout_rules.path_in, codec.dependencies)):
            raise InputError(f"{codec.id}: a project pins releases, and this library is a checkout")
        fetched = LANGUAGE.fetched(codec)
        sources = Sources(project, LANGUAGE, fetched.toolchain)
        files = {f"src/{name}": source for name, source in sources.files().items()}
        for name in (_CONVERTER, _TEST, *[GENERATOR] * loads_json(project)):
            template = (TEMPLATES / name).read_text("utf-8")
            files[name] = with_marks_applied(template, ["sharedState"] * (_SHARED in files))
        write_files(folder, files)
        paths = [folder / name for name in files]
        prettier(fetched.toolchain, paths, "--object-wrap=collapse", fix=True)
        others = {"test/records.jsonl": project.records, ".gitignore": "node_modules/\n"}
        if loads_json(project):
            others[".prettierignore"] = "src/schema.json\n"
        write_files(folder, others | _manifests(project, fetched))
        return _manual(project, sources, folder, generate(project, folder, fetched))


def _manifests(project: Project, fetched: Fetched) -> dict[str, str]:
    codec = project.codec
    lock: dict[str, Any] = {"lockfileVersion": 3, "requires": True, "packages": {"": {}}}
    if codec.dependencies:
        lock = lock_file(codec.dependencies, fetched.toolchain)
    name = project.names.short_name.lower().strip("_").replace("_", "-")
    identity = {"name": name, "version": "0.1.0"}
    needs = {key: it for key, it in lock["packages"][""].items() if key == "dependencies"}
    needs["engines"] = {"node": f">={_LEAST_NODE}"}
    lock["packages"][""] = identity | needs
    package = {
        **identity,
        "private": True,
        "type": "commonjs",
        "main": "src/index.js",
        "types": "src/index.d.ts",
        "scripts": {"test": shlex.join(["node", *codec.header.runtime_flags, "--test"])},
        **needs,
        "prettier": {"printWidth": PRINT_WIDTH},
    }
    files = {"package.json": package, "package-lock.json": identity | lock | identity}
    return {name: json.dumps(each, indent=2) + "\n" for name, each in files.items()}


def _manual(project: Project, sources: Sources, folder: Path, regenerate: list[str]) -> Manual:
    header = project.codec.header
    usage = [
        'const { decode, encode, fromJson, toJson } = require("./src/index.js");',
        "",
        "const data = encode(fromJson(line));",
        "const record = decode(Buffer.from(data));",
        "console.log(toJson(record));",
    ]
    written = {each.relative_to(folder).as_posix() for each in folder.rglob("*")}
    return Manual(
        needs=[
            f"Node {_LEAST_NODE} or newer, with npm",
            *["protoc, only to generate the code again"] * bool(header.generate),
        ],
        test=["npm install", "npm test"],
        converter=shlex.join(["node", *header.runtime_flags, _CONVERTER]),
        usage="\n".join(usage),
        files={name: what for name, what in _FILES.items() if name in written},
        regenerate=regenerate,
        notes=_notes(project, sources, folder, written),
    )


def _notes(project: Project, sources: Sources, folder: Path, written: Collection[str]) -> list[str]:
    header = project.codec.header
    modules = {f"src/{it.name}": it.read_text("utf-8") for it in folder.glob("src/*.js")}
    code = "".join(modules.values())
    wide = min((name for name, it in modules.items() if _HAS_BIGINTS in it), default=None)
    large = "an integer past 2^53"
    if header.idl == "avro":
        large = "a `long` past 2^52, such as a time in nanoseconds"
    notes = {
        "A record is a plain object. `fromJson` checks it against the schema, and `encode` trusts "
        "its types. Each worker thread loads its own copy of the package.": True,
        "`encode` throws for a field of another variant, two members of a oneof or union, an "
        "unknown enum symbol, an integer that does not fit, and a UUID, date, time or decimal that "
        "it would change. It leaves out a key that the schema lacks.": header.idl,
        f"Run node with `{shlex.join(header.runtime_flags)}`.": header.runtime_flags,
        "The keys are outside the messages, in a file that the first `encode` writes: "
        "`*.shared.json`, here or in `SHARED_STRUCTURES_DIR`. It grows as new sets of keys are "
        "written. **Every writer and reader must use that one file, and no message can be read "
        "without it.**": _SHARED in written,
        "Avro's bytes can be read only with the writer's schema. For those of another version, "
        "use `decoderFor(writerSchema)`, which also gives an enum's default for a new symbol.": (
            sources.resolves
        ),
        "`decode` gives an enum's symbol for an unknown value in place of one that the schema "
        "lacks. To keep such symbols, take `withKnownSymbols` out of `src/index.js`.": (
            _ENUMS in written
        ),
        f"**One setting may differ from the benchmark's.** `hasBigints` is `true` in `{wide}`, "
        f"because the types allow {large}. The benchmark used this slower mode only if the sample "
        "had such a value. If it had none, `false` gives the measured speed, but such a value from "
        "any writer may then change with no error, and the test's records must have none.": wide,
        "`src/json-schema.json` allows any optional field to be null, and any decimal number to be "
        "text. The benchmark allowed only what the sample had, which may be faster.": (
            "src/json-schema.json" in written
        ),
        "To write a `bigint`, the codec sets `BigInt.prototype.toJSON` for the whole process.": (
            "BigInt.prototype.toJSON" in code
        ),
        "A time keeps microseconds, and no more.": (
            project.reads_proto_json and "PreciseDate" in code
        ),
    }
    return [note for note, applies in notes.items() if applies]


SCAFFOLDER = NodeScaffolder()
