"""The READMEs of the folder and of each project."""

from collections.abc import Sequence

from wiremark.data.model import Schema
from wiremark.languages.codec import Codec
from wiremark.languages.scaffolder import SCHEMA_FOLDER, Manual, Project
from wiremark.scaffolding.plan import Plan
from wiremark.scaffolding.state import STATE_FILE

_THREADS = {
    "shared": "Threads may share one instance of the library's encoder or decoder.",
    "per-thread": "An instance of the library's encoder or decoder is for one thread at a time.",
}


def cautions(codec: Codec, schema: Schema) -> list[str]:
    """Each follows the library's name."""
    marks = {
        "is unsafe on untrusted input": codec.header.unsafe_for(schema),
        "is no longer maintained": codec.header.unmaintained,
        "misreads a record that has a field more or less": codec.header.fixed_schema,
    }
    return [f"{mark}: {why}" for mark, why in marks.items() if why]


def folder_readme(plan: Plan, schema_files: Sequence[str]) -> str:
    rows = [f"| `{SCHEMA_FOLDER}/{name}` | {_role(name, plan)} |" for name in schema_files]
    rows += [
        f"| [`{each.language}/`]({each.language}/README.md) "
        f"| {each.header.wire_format}, with {_library(each)} |"
        for each in plan.codecs
    ]
    blocks = [
        f"# {plan.names.package}",
        f"Code that writes and reads `{plan.names.root}` records. "
        "Each project's README says how to build and test it.",
        "\n".join(["| Path | Content |", "|---|---|", *rows]),
        "When the data changes, run `wiremark scaffold` on it with this folder as `-o`. "
        f"Commit `{STATE_FILE}`: with it, that run keeps every field number and your edits.",
    ]
    return "\n\n".join(blocks) + "\n"


def _role(name: str, plan: Plan) -> str:
    if plan.own and name in plan.own.copy.files:
        return "your schema, unchanged"
    return "settings for `buf lint` and `buf breaking`" if name == "buf.yaml" else "the schema"


def _library(codec: Codec) -> str:
    return " ".join(filter(None, [codec.name, codec.version]))


def project_readme(project: Project, manual: Manual) -> str:
    codec, root = project.codec, project.names.root
    marks = [f"**{codec.name} {each}.**" for each in cautions(codec, project.schema)]
    notes = [*marks, _THREADS[codec.header.threads], *manual.notes]
    rows = [f"| `{name}` | {what} |" for name, what in manual.files.items()]
    converting = [
        f"{manual.converter} encode < records.jsonl > records.bin",
        f"{manual.converter} decode < records.bin",
    ]
    blocks = [
        f"# {root}",
        f"`{root}` records as {codec.header.wire_format}, written and read with {_library(codec)}.",
        _fenced(manual.usage.splitlines(), codec.language),
        "\n".join(f"- {note}" for note in notes),
        "\n".join(["| File | Content |", "|---|---|", *rows]),
        "## Build and test",
        "You need:",
        "\n".join(f"- {each}" for each in manual.needs),
        _fenced(manual.test, "sh"),
        "## Convert JSON",
        _fenced(converting, "sh"),
        "The JSON has a record on each line. In the other file, each record follows its length, "
        "in 4 bytes with the highest first.",
    ]
    if manual.regenerate:
        blocks += ["## Generate the code again", _fenced(manual.regenerate, "sh")]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _fenced(lines: Sequence[str], language: str) -> str:
    return "\n".join([f"```{language}", *lines, "```"])
