"""Reads the files of a sample, once each, and puts the dataset together."""

from collections.abc import Sequence

from wiremark.errors import InputError
from wiremark.samples.json_sample import JsonSample
from wiremark.samples.kept import Reservoir
from wiremark.samples.sources import Source, find_sources, sample_name
from wiremark.samples.table_sample import TableSample
from wiremark.samples.text import SampleText, open_text
from wiremark.schema.dataset import Dataset, Note
from wiremark.schema.given import GivenSchema
from wiremark.schema.inference import TooManyFields
from wiremark.schema.paths import ROOT_PATH


def load_sample(
    sources: Sequence[str],
    *,
    select: str | None = None,
    given: GivenSchema | None = None,
    seed: int = 0,
) -> Dataset:
    """Files, folders and "-" (standard input) as one sample. Without `given`, infers the schema."""
    files = find_sources(sources)
    kept = Reservoir(seed)
    try:
        sample = _read_all(files, kept, given, select)
        if not kept.offered:
            selected = "" if select is None else f" at --select {select}"
            raise InputError(f"{_label(files)}: there are no records{selected}")
        schema, notes, parse = sample.conclude()
    except TooManyFields as error:
        raise InputError(f"{_label(files)}: {error}") from None
    records = kept.records(parse)
    if len(records) < kept.offered:
        subset = (
            f"all {kept.offered:,} records {'fit' if given else 'shaped'} the schema; a random "
            f"subset of {len(records):,} (seed {seed}) is checked and timed"
        )
        notes.insert(0, Note(ROOT_PATH, subset))
    return Dataset(
        name=sample_name(sources),
        schema=schema,
        records=records,
        total_records=kept.offered,
        notes=(*(given.notes if given else ()), *notes),
        files=tuple(each.file_name for each in files),
        sample_size=kept.mean_bytes() if isinstance(sample, JsonSample) else None,
    )


def _read_all(
    files: list[Source], kept: Reservoir, given: GivenSchema | None, select: str | None
) -> JsonSample | TableSample:
    def sample_for(text: SampleText) -> JsonSample | TableSample:
        if not text.format.is_table:
            return JsonSample(kept, given, select)
        if select is not None:
            raise InputError(f"{text.label}: --select is for JSON, and this is a table")
        return TableSample(kept, given)

    with open_text(files[0]) as first:
        sample = sample_for(first)
        sample.read(first)
    for source in files[1:]:
        with open_text(source) as text:
            if text.format.is_table != first.format.is_table:
                raise InputError(
                    f"{first.label} and {text.label} cannot be one sample: "
                    "one is JSON and the other a table"
                )
            sample.read(text)
    return sample


def _label(files: list[Source]) -> str:
    return files[0].label + (f" and {len(files) - 1} more" if len(files) > 1 else "")
