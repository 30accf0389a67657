"""Codecs, Dubbo calls and the probes of `compat` in one form, and matched between two runs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from wiremark.analysis.cells import checks_of, is_floor, is_screened_out, operations_of, size_of
from wiremark.analysis.gate.matching import match_cells
from wiremark.analysis.gate.model import Unmatched
from wiremark.results.compat import Outcome
from wiremark.results.model import Cell, Check, Machine, Operation, Results, RpcCell, Settings
from wiremark.results.runs import all_cells, run_of, settings_of

Checked: TypeAlias = Cell | RpcCell | Check | Outcome
_Key: TypeAlias = tuple[str | None, str, str | None]


@dataclass(frozen=True)
class Subject:
    """Something with a verdict, and perhaps a size and times."""

    dataset: str | None
    codec: str
    outcome: Checked
    machine: Machine
    settings: Settings
    probe: str | None = None
    # Those of one dataset and language were timed in the same rounds.
    language: str = ""
    floor: bool = False
    screened_out: bool = False
    version: str | None = None
    toolchain: str | None = None
    source: str | None = None
    size: float | None = None
    offers: Mapping[str, Check] = field(default_factory=dict)
    ops: Mapping[str, Operation] = field(default_factory=dict)

    @property
    def key(self) -> _Key:
        return self.dataset, self.codec, self.probe

    @property
    def is_library(self) -> bool:
        return not self.floor and self.probe is None

    @property
    def ran(self) -> bool:
        return self.outcome.verdict not in ("failed", "unsupported")

    @property
    def named(self) -> bool | None:
        """Whether the user asked for it by name. None if its run does not say."""
        return None if self.settings.named is None else self.codec in self.settings.named


@dataclass(frozen=True)
class Match:
    """The same subject in the old run and in the new one."""

    old: Subject
    new: Subject


def match_subjects(old: Results, new: Results) -> tuple[list[Match], list[Subject], list[Subject]]:
    """The matches, and what is left of the old run and of the new one."""
    earlier_cells = match_cells(old.cells, new.cells)
    waiting = {subject.key: subject for subject in _subjects(old)}
    matches, added = [], []
    for subject in _subjects(new):
        cell = earlier_cells.get((subject.dataset or "", subject.codec))
        codec = cell.codec if cell else subject.codec
        if earlier := waiting.pop((subject.dataset, codec, subject.probe), None):
            matches.append(Match(earlier, subject))
        else:
            added.append(subject)
    return matches, list(waiting.values()), added


def lacking(left: list[Subject], matches: list[tuple[Subject, Subject]]) -> list[Unmatched]:
    """The subjects with no match, and then what only the first side of each match has."""
    shared = {one.dataset for one, _ in matches}
    gone = dict.fromkeys(
        each.key if each.dataset in shared or not each.dataset else (each.dataset, None, None)
        for each in left
        if not each.floor
    )
    found = [Unmatched(*key) for key in gone]
    for one, other in matches:
        # Where a verdict explains the gap, that verdict is the change.
        if one.floor or other.screened_out or not other.ran:
            continue
        names = [name for name in one.ops if name not in other.ops]
        names += [f"{offer} offer" for offer in one.offers if offer not in other.offers]
        found += [Unmatched(one.dataset, one.codec, name) for name in names]
    return found


def _subjects(results: Results) -> Iterator[Subject]:
    for cell in all_cells(results):
        yield Subject(
            cell.dataset,
            cell.codec,
            cell,
            results.machine_of(cell),
            settings_of(results, run_of(results, cell)),
            language=cell.unit[1],
            floor=is_floor(cell),
            screened_out=is_screened_out(cell),
            version=cell.version,
            toolchain=cell.toolchain if isinstance(cell, Cell) else cell.dubbo_version,
            source=cell.source if isinstance(cell, Cell) else None,
            size=size_of(cell),
            offers={str(offer): check for offer, check in checks_of(cell).items()},
            ops=operations_of(cell),
        )
    where = results.machine, results.settings
    for read in results.reads:
        yield Subject(read.dataset, read.reader, read, *where, f"reading {read.writer}")
    for change in results.changes:
        probe = f"{change.change}, {change.direction}"
        yield Subject(change.dataset, change.codec, change, *where, probe)
    for graph in results.graphs:
        yield Subject(None, graph.codec, graph, *where, graph.probe)
