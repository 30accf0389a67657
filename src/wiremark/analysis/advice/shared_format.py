"""The candidates when the named writers and readers must share one wire format."""

import itertools
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cached_property

from wiremark.analysis.advice.candidates import (
    SCREENED_OUT,
    Candidate,
    NotMeasuredError,
    Side,
    Sides,
    costed,
)
from wiremark.analysis.advice.combinations import (
    Combination,
    Reads,
    combination_name,
    working_roles,
)
from wiremark.analysis.advice.question import Question
from wiremark.analysis.advice.risks import risks_of
from wiremark.analysis.advice.unit_candidates import UnitCandidates
from wiremark.analysis.stats.break_even import lower_envelope
from wiremark.results.model import Cell, Results

_UNTESTED = "its cross reads were not tested; `wiremark compat` tests them"


class SharedFormatCandidates(UnitCandidates):
    """Combinations of codecs from the units of all the named languages."""

    def __init__(
        self,
        results: Results,
        cells: Sequence[Cell],
        question: Question,
        compared_before: Collection[str] = (),
    ) -> None:
        self._compared_before = compared_before
        self._sides = Sides()
        super().__init__(results, cells, question)

    def asking(self, question: Question) -> UnitCandidates:
        return SharedFormatCandidates(self.results, self.cells, question, self.ways)

    @property
    def _spans_runs(self) -> bool:
        return len({cell.run for cell in self.cells}) > 1

    @cached_property
    def _tried(self) -> Reads:
        return {
            (read.writer, read.reader): read
            for read in self.results.reads
            if read.dataset == self.cells[0].dataset and self.question.joins(read)
        }

    def gather(self) -> None:
        if self._spans_runs:
            return
        reads = {k: r for k, r in self._tried.items() if r.verdict not in ("failed", "unsupported")}
        cells = [cell for cell in self.cells if not cell.screened_out]
        for writers, readers in working_roles(cells, reads, self.question):
            name = combination_name((c.codec for c in writers), (c.codec for c in readers))
            try:
                self.ways[name] = self._ways(writers, readers)
            except NotMeasuredError as lack:
                self.unmeasured[name] = str(lack)
        if self.question.has_several:
            kept = {*self._shortlist(), *self.baselines, *self._compared_before}
            self.ways = {name: ways for name, ways in self.ways.items() if name in kept}

    def _ways(self, writers: list[Cell], readers: list[Cell]) -> list[Candidate]:
        question = self.question
        choices = [self._sides.of(cell, "encode", question) for cell in writers]
        if question.reads:
            choices += [self._sides.of(cell, "decode", question) for cell in readers]
        if not all(choices):
            raise NotMeasuredError("the run did not time its writer and its reader")
        if not question.has_several:
            uses = list(itertools.product(*choices))
        else:
            uses = [tuple(min(sides, key=_soundest_then_fastest) for sides in choices)]
        reads = [self._tried[w.codec, r.codec] for w in writers for r in readers]
        made = (costed(writers, sides, question) for sides in uses)
        return [Combination(**vars(c), writers=writers, readers=readers, reads=reads) for c in made]

    def _shortlist(self) -> set[str]:
        """Several languages give thousands of combinations, too many to list or to test for ties.

        It keeps the cheapest at any bandwidth, and the cheapest for each thing that can be said.
        """
        ways = sorted(map(self.best_way, self.ways), key=self.cost_of)
        ways = [way for way in ways if self.question.allows(way.cell.wire_format)]
        cheapest: dict[Hashable, str] = {}
        for way in ways:
            for topic in self._topics(way):
                cheapest.setdefault(topic, way.codec)
        lines = {way.codec: way.line for way in ways if way.kept_data and self.is_allowed(way)}
        return {*cheapest.values(), *(span.name for span in lower_envelope(lines))}

    def _topics(self, way: Candidate) -> Sequence[Hashable]:
        assert isinstance(way, Combination)
        if not way.kept_data:
            return [("misread", r.writer, r.reader) for r in way.reads if not r.kept_data][:1]
        if unfit := [cell for cell in way.named if self.unfit_codec(cell.codec)]:
            return [("unfit", unfit[0].codec)]
        if lacking := risks_of(way.named, self.question.allow):
            disallowed = (cell for cell in way.named if risks_of([cell], self.question.allow))
            return [(lacking, cell.codec) for cell in disallowed]
        return [cell.codec for cell in way.named] + ["no risk"] * (not risks_of(way.named))

    @cached_property
    def _baseline_of(self) -> dict[str, str]:
        chosen = {codec.partition("/")[0]: codec for codec in self.question.baselines}
        return {each: chosen[each] for each in self.question.languages if each in chosen}

    @property
    def baselines(self) -> Sequence[str]:
        question, chosen = self.question, self._baseline_of
        if len(chosen) < len(question.languages):
            return []
        writers, readers = ([chosen[e] for e in r] for r in (question.writers, question.readers))
        return [combination_name(writers, readers)]

    def obstacle(self) -> str | None:
        if self.contenders or self.disallowed:
            return self.none_allowed()
        question = self.question
        if self._spans_runs:
            every = "all these" if len(question.languages) > 2 else "both"
            return (
                f"{' and '.join(question.languages)} were timed in different runs, whose times "
                f"cannot be added; `wiremark run` with {every} languages and no --shard times "
                "them together"
            )
        if not self._tried:
            return _UNTESTED
        remedy = "`wiremark run` and `wiremark compat` with --all try every one"
        writers, readers = " and ".join(question.writers), " and ".join(question.readers)
        if question.has_several:
            terms = " and meet your terms" if question.wire_format or question.evolution else ""
            return (
                f"no wire format has codecs that were timed{terms}, and with which {readers} "
                f"correctly read what {writers} wrote; {remedy}"
            )
        some_work = any(ways[0].kept_data for ways in self.ways.values())
        meeting = " that meets your terms" if some_work else ""
        return (
            f"no timed {readers} codec{meeting} could read a timed {writers} codec "
            f"correctly; {remedy}"
        )

    def left_out(self) -> Iterator[tuple[str, str]]:
        screened = [cell.codec for cell in self.cells if cell.screened_out and not cell.floor]
        yield from ((codec, SCREENED_OUT) for codec in screened)
        for name in () if {*screened} & {*self.question.baselines} else self.baselines:
            if name not in self.ways and name not in self.unmeasured:
                yield (
                    name,
                    "the baseline's reader was not tested on its writer, or could not read it",
                )
        if lacking := [each for each in self.question.languages if each not in self._baseline_of]:
            why = f"a baseline needs every language; add --baseline for {' and '.join(lacking)}"
            yield from ((codec, why) for codec in self._baseline_of.values())
        yield from self.unmeasured.items()
        yield from self.unfit_ways()
        tested = {codec for each in self.results.reads for codec in (each.writer, each.reader)}
        for cell in self.cells:
            if cell.contends and cell.codec not in tested and not cell.partner:
                yield cell.codec, _UNTESTED


def _soundest_then_fastest(side: Side) -> tuple[bool, float]:
    return not side.sound_across_languages, side.ns
