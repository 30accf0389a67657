"""Whether the projects that are out there can live with a changed schema."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from wiremark.data.given import GivenSchema
from wiremark.data.importers import load_schema
from wiremark.data.model import Schema
from wiremark.errors import InputError
from wiremark.experiments.compat.safety.judge import judge
from wiremark.languages.codec import Codec
from wiremark.languages.scaffolder import write_files
from wiremark.scaffolding.changes import Change
from wiremark.scaffolding.idls import idl_of, written_idl
from wiremark.system.scratch import scratch_folder

_CAUSES_SHOWN = 12
# Those that have a library here to judge them. The others follow the same rules of addition.
_JUDGED_IDLS = ("proto", "avro")


class UnsafeChange(InputError):
    def __init__(self, causes: Sequence[str]) -> None:
        more = len(causes) - _CAUSES_SHOWN
        shown = [*causes[:_CAUSES_SHOWN], *[f"and {more:,} more"] * (more > 0)]
        super().__init__(
            "\n  ".join(["the schema cannot change safely, so nothing was written:", *shown])
            + "\nFor a new version that need not read the old, give another -o and --package."
        )


def require_safe(
    earlier: Schema,
    now: Schema,
    changes: Sequence[Change],
    codecs: Sequence[Codec],
    *,
    is_ours: bool,
) -> None:
    """For codecs whose format is not that of a schema of the user's. Both schemas are published."""
    if not (codecs and changes):
        return
    if causes := [str(each) for each in changes if not each.is_addition]:
        raise UnsafeChange(causes)
    for codec in codecs:
        if why := _why_fixed(codec):
            raise UnsafeChange([f"{each}, which {codec.id} cannot take: {why}" for each in changes])
    for idl in sorted({idl_of(each) for each in codecs} - {None, "json"}, key=str):
        assert idl
        if is_ours and idl != "avro":
            causes += _lost_lines(idl, earlier, now)
        if idl in _JUDGED_IDLS:
            with scratch_folder() as scratch:
                old, new = (
                    _loaded(idl, earlier, scratch / "old"),
                    _loaded(idl, now, scratch / "new"),
                )
            causes += faults(old, new)
    if causes:
        raise UnsafeChange(causes)


def faults(old: GivenSchema, new: GivenSchema) -> list[str]:
    """By the format's own library, on records that one version writes and the other reads."""
    safety, found = judge(old, new), []
    for change in safety.changes:
        ways = {"a new reader": change.old_to_new, "an old reader": change.new_to_old}
        for reader, outcome in ways.items():
            if not outcome.kept_data:
                kinds = (each.kind for each in outcome.differences)
                why = outcome.reason or next(filter(None, kinds), "a value is misread")
                what = ", ".join(change.what)
                found.append(f"{change.path}: {what}; in {safety.format}, for {reader}, {why}")
    return found


def _why_fixed(codec: Codec) -> str | None:
    header = codec.header
    if header.fixed_schema or header.keys or idl_of(codec):
        return header.fixed_schema
    return "it is not known to write keys or field numbers"


def _loaded(idl: str, schema: Schema, folder: Path) -> GivenSchema:
    assert schema.published
    files = written_idl(idl, schema, {})
    write_files(folder, {str(path): text for path, text in files.items()})
    root = f"{schema.published.package}.{schema.published.root}"
    return load_schema(folder / next(iter(files)), root, [folder])


def _lost_lines(idl: str, earlier: Schema, now: Schema) -> Iterator[str]:
    """An addition only adds lines, unless it takes a name that the IDL had made up."""
    before, after = (
        Counter(line for text in written_idl(idl, each, {}).values() for line in text.splitlines())
        for each in (earlier, now)
    )
    for line in before - after:
        yield f"`{line.strip()}` in the .{idl} file would change, as a new field needs its name"
