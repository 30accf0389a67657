"""The card that answers for one language on one dataset."""

from dataclasses import dataclass

from wiremark.report.advice import Candidate, Pick, sentences
from wiremark.report.advice.candidates import Side
from wiremark.report.charts.family import Family
from wiremark.report.closing import leaders
from wiremark.report.units import duration, size_text, times


@dataclass(frozen=True)
class Answer:
    family: Family
    pick: Pick
    # Each a value and what it is.
    figures: list[tuple[str, str]]
    sentences: list[str]


def answer(family: Family, pick: Pick) -> Answer:
    said = sentences(pick)
    if not (choice := pick.choice):
        if any(cell.contends for cell in family.cells):
            said.insert(0, leaders(family.cells, family.main_job))
        return Answer(family, pick, [], said)
    figures = [
        (duration(pick.cost_ns), "cost a record"),
        *((duration(side.ns / side.count), _job_of(side, choice)) for side in choice.sides),
        (size_text(choice.size, "B"), "size"),
    ]
    if pick.baseline and pick.baseline.standing == "slower":
        figures.append((times(pick.baseline.ratio), "the baseline's cost"))
    return Answer(family, pick, figures, said)


def _job_of(side: Side, choice: Candidate) -> str:
    return side.operation + (f" by {side.cell.codec}" if side.cell is not choice.cell else "")
