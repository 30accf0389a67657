"""What `compat` found, as matrices of verdicts with the findings behind them, for any format."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar, get_args

from wiremark.report.remarks import difference_text
from wiremark.results.compat import ChangeKind, CrossRead, Direction, Graph, Outcome, SchemaChange
from wiremark.results.model import Cell, Results, Verdict

Entry = TypeVar("Entry", bound=Outcome)

MARKS: dict[Verdict, str] = {
    "exact": "ok",
    "equivalent": "ok~",
    "lossy": "BAD",
    "failed": "err",
    "unsupported": "–",
}
MEANINGS: dict[Verdict, str] = {
    "exact": "read correctly",
    "equivalent": "with a harmless difference",
    "lossy": "read wrongly in silence",
    "failed": "refused with an error",
    "unsupported": "could not be tried",
}
MARK_LEGEND = "; ".join(f"{MARKS[each]}: {meaning}" for each, meaning in MEANINGS.items()) + "."
_LOUDEST_FIRST: tuple[Verdict, ...] = ("lossy", "failed", "unsupported")
_QUIETEST_FIRST: tuple[Verdict, ...] = ("exact", *reversed(_LOUDEST_FIRST))
_PROBES = {
    "enums": "an enum in a field and in a list",
    "generics": "a field of a generic class, Box<Item>",
    "sublist": "a view from subList",
    "unmodifiable": "List.of, unmodifiableList and unmodifiableMap",
    "shared": "one object in two places",
    "cycle": "two objects that refer to each other",
    "constructor": "a class whose only constructor takes its fields",
}


class Column(NamedTuple):
    heading: str
    # The heading over this column and its neighbours.
    group: str = ""


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    evidence: str


@dataclass(frozen=True)
class Matrix:
    title: str
    corner: str
    columns: list[Column]
    rows: dict[str, list[Outcome | None]]
    findings: list[Finding]
    notes: list[str] = field(default_factory=list)

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each group of columns with its width; none if the columns stand alone."""
        return list(Counter(each.group for each in self.columns if each.group).items())


def dataset_matrices(results: Results, dataset: str) -> Iterator[Matrix]:
    reads = [each for each in results.reads if each.dataset == dataset]
    for _, family in sorted(_grouped(reads, lambda each: each.wire_format).items()):
        if len(family) > 1:
            yield _reads(family, [cell for cell in results.cells if cell.dataset == dataset])
    changes = [each for each in results.changes if each.dataset == dataset]
    for family_changes in _grouped(changes, lambda each: each.change == "against").values():
        yield _changes(family_changes)


def graph_matrices(results: Results) -> Iterator[Matrix]:
    """These do not depend on the data."""
    if results.graphs:
        yield _graphs(results.graphs)


def summary(results: Results) -> Iterator[str]:
    """A sentence for each part that was measured, with the silent misreads last and loudest."""
    pairs = [each for each in results.reads if each.writer != each.reader]
    if results.reads and not pairs:
        yield "Cross reads: no two of these codecs share a wire format."
    if "changes" in results.settings.parts and results.complete and not results.changes:
        yield "Schema changes: the records have no field to change."
    if results.settings.parts == ["graphs"] and results.complete and not results.graphs:
        yield "Object graphs: the languages of these codecs have no probes."
    parts: dict[str, Sequence[Outcome]] = {
        "Cross reads": pairs,
        "Schema changes": results.changes,
        "Object graphs": results.graphs,
    }
    for name, outcomes in parts.items():
        counts = Counter("exact" if each.kept_data else each.verdict for each in outcomes)
        said = [f"{counts[each]} {MEANINGS[each]}" for each in _QUIETEST_FIRST if counts[each]]
        if said:
            yield f"{name}: {', '.join(said)}."


def evidence(outcome: Outcome) -> str:
    """The first difference, or else the error."""
    if outcome.differences:
        return difference_text(outcome.differences[0])
    stage = f"({outcome.stage}) " if outcome.stage not in (None, "decode") else ""
    return stage + (outcome.reason or "")


def _reads(reads: Sequence[CrossRead], cells: Sequence[Cell]) -> Matrix:
    codecs = sorted({codec for each in reads for codec in (each.writer, each.reader)})
    numbers = {codec: str(number) for number, codec in enumerate(codecs, 1)}
    pairs = {(each.writer, each.reader): each for each in reads}

    def subjects(alike: Sequence[CrossRead]) -> Iterator[str]:
        writers = {
            reader: ", ".join(sorted(each.writer for each in own))
            for reader, own in _grouped(alike, lambda each: each.reader).items()
        }
        for listed, readers in _grouped(sorted(writers), writers.__getitem__).items():
            yield f"{listed} → {', '.join(readers)}"

    return Matrix(
        f"Cross reads of {reads[0].wire_format}",
        "writer ↓  reader →",
        [Column(number) for number in numbers.values()],
        {f"{numbers[w]} {w}": [pairs.get((w, r)) for r in codecs] for w in codecs},
        _findings(reads, subjects),
        # A wrapper or a renamed key on the wire explains many a mismatch.
        [f"{cell.codec}: {note}" for cell in cells if cell.codec in numbers for note in cell.notes],
    )


def _changes(changes: Sequence[SchemaChange]) -> Matrix:
    details = {each.change: each.detail for each in changes}
    keys = [(change, direction) for change in details for direction in get_args(Direction)]
    found = {(each.codec, each.change, each.direction): each for each in changes}
    notes = ["o→n: new code reads old bytes. n→o: old code reads new bytes."]
    notes += [f"{change}: {detail}" for change, detail in details.items()]
    untried = [each for each in get_args(ChangeKind) if each not in (*details, "against")]
    if untried and "against" not in details:
        notes.append(f"The sample has no field for {' or '.join(untried)}.")

    def subjects(alike: Sequence[SchemaChange]) -> Iterator[str]:
        for (change, direction), own in _grouped(alike, lambda e: (e.change, e.direction)).items():
            yield f"{change}, {direction}, {', '.join(each.codec for each in own)}"

    return Matrix(
        "Your schema change" if "against" in details else "Schema changes",
        "codec",
        [Column(f"{way[0]}→{way[-3]}", change.partition("-")[0]) for change, way in keys],
        {each.codec: [found.get((each.codec, *key)) for key in keys] for each in changes},
        _findings(
            sorted(changes, key=lambda each: keys.index((each.change, each.direction))), subjects
        ),
        notes,
    )


def _graphs(graphs: Sequence[Graph]) -> Matrix:
    probes = list(dict.fromkeys(each.probe for each in graphs))
    found = {(each.codec, each.probe): each for each in graphs}

    def subjects(alike: Sequence[Graph]) -> Iterator[str]:
        by_codec = _grouped(alike, lambda each: each.codec)
        tripped = {codec: " and ".join(e.probe for e in own) for codec, own in by_codec.items()}
        for listed, codecs in _grouped(tripped, tripped.__getitem__).items():
            yield f"{listed}, {', '.join(codecs)}"

    return Matrix(
        "Object graphs",
        "codec",
        [Column(probe) for probe in probes],
        {each.codec: [found.get((each.codec, probe)) for probe in probes] for each in graphs},
        _findings(sorted(graphs, key=lambda each: probes.index(each.probe)), subjects),
        [f"{probe}: {_PROBES[probe]}" for probe in probes if probe in _PROBES],
    )


def _findings(
    entries: Sequence[Entry], subjects: Callable[[Sequence[Entry]], Iterable[str]]
) -> list[Finding]:
    """Entries with the same evidence share a finding."""
    return [
        Finding(verdict, subject, text)
        for verdict in _LOUDEST_FIRST
        for text, alike in _grouped([e for e in entries if e.verdict == verdict], evidence).items()
        for subject in subjects(alike)
    ]


_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


def _grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups: dict[_Key, list[_Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
