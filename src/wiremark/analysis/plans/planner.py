"""From the measurements of one dataset to its three plans."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from msgspec import structs

from wiremark.analysis.advice.candidates import NotMeasuredError
from wiremark.analysis.advice.evidence import against_evolution
from wiremark.analysis.advice.question import Question
from wiremark.analysis.advice.risks import risks_of
from wiremark.analysis.plans.model import Decision, Kind, Libraries, LostFormat, Plan, Setup
from wiremark.analysis.plans.screening import MARGIN
from wiremark.analysis.plans.search import Options, Search
from wiremark.analysis.stats.costs import compare_costs
from wiremark.analysis.stats.ranking import TIE_GAP, Comparison
from wiremark.results.model import Cell, DatasetInfo, Results
from wiremark.results.terms import COMPRESSIONS, NO_COMPRESSION

# A saving that the rounds cannot confirm counts as a tie, unless it is as large as this.
_WORTH_A_SECOND_LOOK = 0.2


def planners(results: Results, question: Question) -> list["Planner"]:
    """One for each dataset, if the question names writers and readers."""
    found = (Planner(results, dataset, question) for dataset in results.datasets)
    return [each for each in found if each.cells]


def todays_cells(cells: Sequence[Cell], dataset: DatasetInfo, question: Question) -> list[Cell]:
    """The baselines and, for the languages that have none, the usual library of their format."""
    named = {cell.language: cell for cell in cells if cell.codec in question.baselines}
    formats = {cell.wire_format for cell in named.values()} or {dataset.wire_format}
    usual = {cell.language: cell for cell in cells if cell.usual and cell.wire_format in formats}
    return list((usual | named).values())


def decisions(results: Results, question: Question) -> list[Decision]:
    return [each.decide(question) for each in planners(results, question)]


class Planner:
    """It can be asked on many terms, for the same languages and baselines."""

    def __init__(self, results: Results, dataset: DatasetInfo, question: Question) -> None:
        self.dataset = dataset
        cells = [
            cell
            for cell in results.cells
            if cell.dataset == dataset.name and cell.language in question.languages
        ]
        today = {cell.codec for cell in todays_cells(cells, dataset, question)}
        # A rough time is better than none for what the user has, but nothing new is picked by one.
        self.cells = [
            structs.replace(c, ops=c.screening) if c.screened_out and c.codec in today else c
            for c in cells
            if not c.floor
        ]
        self._reads = {(r.writer, r.reader): r for r in results.reads if r.dataset == dataset.name}
        self._changes = [each for each in results.changes if each.dataset == dataset.name]
        self._search = Search(self._reads)

    def decide(self, question: Question) -> Decision:
        decision = self._plans(question)
        if not decision.best:
            return decision
        best = decision.best.setup
        return replace(
            decision,
            with_own_types=self._with_own_types(best, question),
            in_batches=self._in_batches(best, question),
        )

    def _plans(self, question: Question) -> Decision:
        decision = Decision(self.dataset.name, question)
        if len({cell.run for cell in self.cells}) > 1:
            return replace(decision, obstacle="its languages were timed in different runs")
        try:
            today = self._today(question)
            decision = replace(decision, today=Plan("today", today))
        except NotMeasuredError as lack:
            today, decision = None, replace(decision, why_no_today=str(lack))
        by_format = self._by_format(question)
        leaders = [setups[0] for setups in by_format.values() if setups]
        found = [setup for setups in by_format.values() for setup in setups]
        drop_in = None
        unnoticed = self._unnoticed(today) if today else {}
        if today and (cheapest := self._search.cheapest(unnoticed, today.question)):
            drop_in = self._plan("drop-in", [cheapest], today, unnoticed, leaders)
            if question.allows(today.wire_format) and today.compression in _methods(question):
                found.append(drop_in.setup)
        decision = replace(decision, drop_in=drop_in)
        if not found:
            lost = tuple(self._lost(name, question) for name in by_format)
            obstacle = "no format has libraries that may be picked and that work together"
            return replace(decision, obstacle=obstacle, lost=lost)
        options = self._options(today.wire_format if today else "", question)
        best = self._plan("best", found, today, options, leaders)
        lost = tuple(self._losers(by_format, best.setup, leaders))
        return replace(decision, best=best, lost=lost)

    def _today(self, question: Question) -> Setup:
        today = {cell.language: cell for cell in todays_cells(self.cells, self.dataset, question)}
        formats = {cell.wire_format for cell in today.values()} or {self.dataset.wire_format}
        if len(formats) > 1:
            raise NotMeasuredError(f"the baselines write {' and '.join(sorted(formats))}")
        (wire_format,) = formats
        if lacking := [each for each in question.languages if each not in today]:
            raise NotMeasuredError(
                f"no usual {wire_format} library of {' or '.join(lacking)} was measured; "
                "name yours with --baseline"
            )
        method = question.baseline_compression or question.compression
        compression = None if method == NO_COMPRESSION else method
        return self._search.setup(today, replace(question, compression=compression))

    def _may_be_picked(self, cell: Cell, question: Question) -> bool:
        unfit = question.evolution and against_evolution(self._changes, cell.codec)
        return cell.ran and not unfit and not risks_of([cell], question.allow)

    def _options(self, wire_format: str, question: Question) -> Options:
        cells = [c for c in self.cells if c.wire_format == wire_format]
        return {
            language: [
                c for c in cells if c.language == language and self._may_be_picked(c, question)
            ]
            for language in question.languages
        }

    def _by_format(self, question: Question) -> dict[str, list[Setup]]:
        """Each format's cheapest set-up with each compression, the cheapest first."""
        found = {}
        for name in sorted({c.wire_format for c in self.cells if question.allows(c.wire_format)}):
            options = self._options(name, question)
            terms = (replace(question, compression=method) for method in _methods(question))
            setups = filter(None, (self._search.cheapest(options, each) for each in terms))
            found[name] = sorted(setups, key=_cost)
        return found

    def _unnoticed(self, today: Setup) -> Options:
        """The libraries that can take the place of today's, one service at a time."""
        question, can_read = today.question, self._search.can_read

        def fits(cell: Cell) -> bool:
            if (old := today.libraries[cell.language]) is cell:
                return True
            readers = today.way.readers if cell.language in question.writers else ()
            writers = today.way.writers if cell.language in question.readers else ()
            return (
                not (readers and cell.json_match == "differs")
                and all(can_read(cell, each) or not can_read(old, each) for each in readers)
                and all(can_read(each, cell) or not can_read(each, old) for each in writers)
            )

        options = self._options(today.wire_format, question)
        return {language: list(filter(fits, cells)) for language, cells in options.items()}

    def _plan(
        self,
        kind: Kind,
        setups: Sequence[Setup],
        today: Setup | None,
        options: Options,
        leaders: Sequence[Setup],
    ) -> Plan:
        """Of the set-ups that tie with the cheapest, the one that changes the least."""
        cheapest = min(setups, key=_cost)
        if not today:
            return Plan(kind, cheapest)
        limit = cheapest.cost_ns * (1 + TIE_GAP)
        tied = [
            self._keeping(each, today, options, limit)
            for each in setups
            if each.cost_ns < limit or not _is_gain(cheapest, each, leaders)
        ]
        tied.sort(key=lambda each: (each.changes_from(today), each.cost_ns))
        may_stay = (
            _among(today.libraries, options)
            and not today.misread
            and today.wire_format in {each.wire_format for each in setups}
            and today.compression in {each.compression for each in setups}
        )
        # A gain that is sure comes before staying, even where a larger one is not.
        choices = [] if may_stay and today.cost_ns < limit else [*tied, *sorted(setups, key=_cost)]
        chosen = next((e for e in choices if not may_stay or _is_gain(e, today, leaders)), today)
        if not chosen.is_same_as(today):
            return Plan(kind, chosen, _compared(chosen, today, leaders))
        if cheapest.is_same_as(today):
            return Plan(kind, today)
        return Plan(kind, today, passed_up=(cheapest, _compared(cheapest, today, leaders)))

    def _keeping(self, setup: Setup, today: Setup, options: Options, limit: float) -> Setup:
        """With as many of today's libraries as it can keep at a cost under the limit."""
        if setup.wire_format != today.wire_format:
            return setup
        while True:
            kept = ({**setup.libraries, e: today.libraries[e]} for e in setup.swapped_from(today))
            sound = (
                self._search.cheapest({k: [cell] for k, cell in each.items()}, setup.question)
                for each in kept
                if _among(each, options)
            )
            nearer = min(filter(None, sound), key=_cost, default=None)
            if not nearer or nearer.cost_ns >= limit:
                return setup
            setup = nearer

    def _losers(
        self, by_format: dict[str, list[Setup]], best: Setup, leaders: Sequence[Setup]
    ) -> Iterator[LostFormat]:
        for setup in sorted(leaders, key=_cost):
            if setup.wire_format != best.wire_format:
                yield LostFormat(setup.wire_format, setup, _compared(setup, best, leaders))
        yield from (self._lost(name, best.question) for name, s in by_format.items() if not s)

    def _lost(self, wire_format: str, question: Question) -> LostFormat:
        options = self._options(wire_format, question)
        if lacking := [language for language, cells in options.items() if not cells]:
            why = f"no {' or '.join(lacking)} library that may be picked ran on this data"
            return LostFormat(wire_format, why=why)
        for writing, reading in product(question.writers, question.readers):
            pairs = list(product(options[writing], options[reading]))
            if not any(self._search.can_read(*pair) for pair in pairs):
                reads = filter(None, (self._reads.get((w.codec, r.codec)) for w, r in pairs))
                paths = [each.path for read in reads for each in read.differences]
                why = f"no {reading} library reads correctly what {writing} writes"
                return LostFormat(wire_format, why=why + "".join(f", as at {p}" for p in paths[:1]))
        return LostFormat(wire_format, why="no set of its libraries was seen to work together")

    def _with_own_types(self, best: Setup, question: Question) -> Setup | None:
        if question.own_types:
            return None
        other = self._plans(replace(question, own_types=True)).best
        if not (other and other.setup.way.own_types and other.setup.swapped_from(best)):
            return None
        then = self._search.setup(best.libraries, replace(best.question, own_types=True))
        return other.setup if _is_gain(other.setup, then, ()) else None

    def _in_batches(self, best: Setup, question: Question) -> Setup | None:
        if question.batched or question.transport:
            return None
        other = self._plans(replace(question, batched=True)).best
        is_better = other and other.setup.compression and _is_gain(other.setup, best, ())
        return other.setup if other and is_better else None


def _methods(question: Question) -> Sequence[str | None]:
    return [question.compression] if question.fixes_compression else [None, *COMPRESSIONS]


def _among(libraries: Libraries, options: Options) -> bool:
    return all(any(cell is each for each in options[name]) for name, cell in libraries.items())


def _cost(setup: Setup) -> float:
    return setup.cost_ns


def _is_gain(setup: Setup, over: Setup, leaders: Iterable[Setup]) -> bool:
    if setup.cost_ns < over.cost_ns * (1 - _WORTH_A_SECOND_LOOK):
        return True
    return setup.cost_ns < over.cost_ns and _compared(setup, over, leaders).standing == "best"


def _compared(setup: Setup, reference: Setup, leaders: Iterable[Setup]) -> Comparison:
    """The other formats share no library with these two, so they tell more of the noise."""
    if setup.rough or reference.rough:
        return _roughly(setup.cost_ns / reference.cost_ns)
    leaders = (each for each in leaders if not each.rough)
    pair = {"setup": setup, "reference": reference}
    formats = {each.wire_format for each in pair.values()}
    others = {f"/{each.wire_format}": each for each in leaders if each.wire_format not in formats}
    costs = {name: e.way.cost(e.question.bandwidth) for name, e in (pair | others).items()}
    return compare_costs(costs, "reference")["setup"]


def _roughly(ratio: float) -> Comparison:
    """One short round gives no interval, so only a wide gap is sure."""
    gap = max(ratio, 1 / ratio) - 1
    if gap > MARGIN:
        return Comparison(ratio, None, "best" if ratio < 1 else "slower")
    return Comparison(ratio, None, "tie" if gap < TIE_GAP else "unresolved")
