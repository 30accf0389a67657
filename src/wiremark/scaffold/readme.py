"""The README of one language's project."""

from collections.abc import Sequence

from wiremark.languages.scaffolder import Manual, Project


def project_readme(project: Project, manual: Manual) -> str:
    codec, root = project.codec, project.names.root
    library = " ".join(filter(None, [codec.name, codec.version]))
    rows = [f"| `{name}` | {what} |" for name, what in manual.files.items()]
    converting = [
        f"{manual.converter} encode < records.jsonl > records.bin",
        f"{manual.converter} decode < records.bin",
    ]
    blocks = [
        f"# {root}",
        f"`{root}` records as {codec.header.wire_format}, written and read with {library}.",
        _fenced(manual.usage.splitlines(), codec.language),
        "\n".join(f"- {note}" for note in manual.notes),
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
