"""A codec of one language that writes, with one of another that was seen to read it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wiremark.report.advice.candidates import Candidate, NotMeasuredError, Side, costed
from wiremark.report.advice.evidence import against_evolution
from wiremark.report.advice.field import Field
from wiremark.results.compat import CrossRead
from wiremark.results.model import Cell, Difference


def pair_name(writer: str, reader: str) -> str:
    return f"{writer} → {reader}"


@dataclass(frozen=True)
class Pair(Candidate):
    read: CrossRead

    @property
    def codec(self) -> str:
        return pair_name(self.read.writer, self.read.reader)

    @property
    def borrowed(self) -> list[Side]:
        return []

    @property
    def kept_data(self) -> bool:
        # What a codec makes of its own bytes does not matter here, except with its own types.
        own = (side for side in self.sides if side.operation.endswith("-own"))
        return self.read.kept_data and all(side.cell.contends_in(side.operation) for side in own)

    @property
    def differences(self) -> list[Difference]:
        return self.read.differences


class PairField(Field):
    """Its family is the cells of both languages."""

    @property
    def _spans_runs(self) -> bool:
        return len({cell.run for cell in self.family}) > 1

    def gather(self) -> None:
        if self._spans_runs:
            return
        cells = {cell.codec: cell for cell in self.family}
        for read in self._reads():
            writer, reader = cells.get(read.writer), cells.get(read.reader)
            if writer and reader and read.verdict not in ("failed", "unsupported"):
                name = pair_name(read.writer, read.reader)
                try:
                    self.ways[name] = self._ways(writer, reader, read)
                except NotMeasuredError as lack:
                    self.unmeasured[name] = str(lack)

    def _reads(self) -> list[CrossRead]:
        dataset = self.family[0].dataset
        return [r for r in self.results.reads if r.dataset == dataset and self.question.joins(r)]

    def _ways(self, writer: Cell, reader: Cell, read: CrossRead) -> list[Candidate]:
        def sides(cell: Cell, way: str, count: float) -> list[Side]:
            names = [way, f"{way}-own"] if self.question.own_types else [way]
            return [Side(cell, name, count) for name in names if name in cell.ops]

        choices = [sides(writer, "encode", 1), sides(reader, "decode", self.question.reads)]
        combinations = list(itertools.product(*choices[: 2 if self.question.reads else 1]))
        if not combinations:
            raise NotMeasuredError("the run did not time its writer and its reader")
        made = (costed(writer, list(each), self.question) for each in combinations)
        return [Pair(**vars(each), read=read) for each in made]

    @property
    def baselines(self) -> Sequence[str]:
        chosen = {codec.partition("/")[0]: codec for codec in self.question.baselines}
        writer, reader = (chosen.get(each or "") for each in self.question.languages)
        return [pair_name(writer, reader)] if writer and reader else []

    def unfit(self, candidate: Candidate) -> str | None:
        assert isinstance(candidate, Pair)
        if not self.question.evolution:
            return None
        ends = (candidate.read.writer, candidate.read.reader)
        return next(filter(None, (against_evolution(self.changes, each) for each in ends)), None)

    def obstacle(self) -> str | None:
        if self.contenders:
            return None
        writer, reader = self.question.languages
        if self._spans_runs:
            return (
                f"{writer} and {reader} were timed in different runs, whose times cannot be added; "
                "`wiremark run` with both languages and no --shard times them together"
            )
        if not self._reads():
            return "its cross reads were not tested; `wiremark compat` tests them"
        meeting = " that meets your terms" * any(way[0].kept_data for way in self.ways.values())
        return (
            f"no timed {reader} codec{meeting} was seen to read a timed {writer} codec correctly; "
            "`wiremark run` and `wiremark compat` with --all try every one"
        )

    def left_out(self) -> Iterator[tuple[str, str]]:
        for name in self.baselines:
            if name not in self.ways and name not in self.unmeasured:
                yield name, "the baseline's reader was not seen to read its writer"
        yield from self.unmeasured.items()
        yield from self.unfit_ways()
        tested = {codec for each in self.results.reads for codec in (each.writer, each.reader)}
        for cell in self.family:
            if cell.contends and cell.codec not in tested and not cell.partner:
                yield cell.codec, "its cross reads were not tested; `wiremark compat` tests them"
