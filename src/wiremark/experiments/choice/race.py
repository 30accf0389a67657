"""Timing every candidate briefly, and then in fresh rounds those that could still win."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median

from msgspec.structs import replace

from wiremark.analysis.advice import Question
from wiremark.analysis.plans.planner import todays_cells
from wiremark.analysis.plans.screening import finalists
from wiremark.analysis.stats.ranking import comparable_time
from wiremark.experiments.benchmark import take_rounds
from wiremark.experiments.codecs.benchmark import CodecBenchmark, by_dataset, twin_among
from wiremark.experiments.codecs.cells import cell_of
from wiremark.experiments.codecs.trial import CodecTrial
from wiremark.experiments.context import Context
from wiremark.results.model import Cell, Operation, Results
from wiremark.timing.target import Sample, Samples, Target

SCREENING_SLICES = 5


class Race(CodecBenchmark):
    def __init__(self, trials: Sequence[CodecTrial], context: Context, question: Question) -> None:
        super().__init__(trials, context)
        self._question = question
        self._screening: dict[CodecTrial, Sequence[Sample]] = {}
        self._finalists: set[CodecTrial] = set()

    def take_part(self, provisional: Callable[[Results, int], None]) -> None:
        """`provisional` gets results with the screening's times, and the number of finalists."""
        brief = replace(self.context.settings, rounds=1, slices=SCREENING_SLICES)
        samples = take_rounds([self], brief, "screening")
        self._screening = {each: samples.get(self._targets[each.key], ()) for each in self.trials}
        chosen, results = self._could_win(), self.context.results
        provisional(replace(results, cells=self._first_cells(self.trials)), len(chosen))
        if not chosen:
            self.save({})
        # A finalist that breaks later may have been all that kept another out.
        while not chosen <= self._finalists:
            self._finalists, results.self_comparison = chosen, None
            take_rounds([self], phase="confirming")
            chosen = self._could_win()

    def _first_cells(self, trials: Iterable[CodecTrial]) -> list[Cell]:
        return [cell_of(each, self._screening.get(each, ())) for each in trials]

    def _could_win(self) -> set[CodecTrial]:
        results, chosen = self.context.results, set[CodecTrial]()
        for dataset in results.datasets:
            own = [each for each in self.trials if each.key[0] == dataset.name]
            cells = self._first_cells(own)
            today = [cell.codec for cell in todays_cells(cells, dataset, self._question)]
            reads = (each for each in results.reads if each.dataset == dataset.name)
            names = finalists(cells, reads, today)
            chosen.update(each for each in own if each.name in names)
        return chosen

    def contests(self, samples: Samples) -> Mapping[str, Sequence[Target]]:
        """With no samples, as a round that chose the finalists must not count for them."""
        targets = [self._targets[each.key] for each in self.trials if each.operations]
        if not self._finalists:
            return by_dataset(targets)
        targets = [each for each in targets if each.trial in self._finalists]
        self._twin = twin_among(targets)
        return by_dataset([*targets, self._twin])

    def cells(self, samples: Mapping[CodecTrial, Sequence[Sample]]) -> list[Cell]:
        """No time of the screening is ever in `ops`, even if the run is stopped."""
        first = dict(zip(samples, self._first_cells(samples), strict=True))
        later = {each: cell_of(each, samples[each]) for each in self._finalists}
        drifts = {
            name: _drift([(first[e], later[e]) for e in later if e.key[0] == name])
            for name in {each.key[0] for each in samples}
        }
        return [later.get(e) or _screened_out(first[e], drifts[e.key[0]]) for e in samples]


def _drift(finalists: Sequence[tuple[Cell, Cell]]) -> float:
    """How much slower the machine was in the screening than in the later rounds."""
    ratios = [
        comparable_time(first.ops[name].processes[0]) / op.ns
        for first, later in finalists
        for name, op in later.ops.items()
    ]
    return median(ratios or [1])


def _screened_out(cell: Cell, drift: float) -> Cell:
    def rough(op: Operation) -> Operation:
        processes = [replace(each, drift=(each.drift or 1) * drift) for each in op.processes]
        return replace(op, processes=processes)

    screening = {name: rough(op) for name, op in cell.ops.items()}
    return replace(
        cell, ops={}, screened_out=bool(screening), screening=screening, cold_ns=[], cold_start=None
    )
