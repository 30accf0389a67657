"""Verdicts and measurements as the values of a table."""

from collections.abc import Callable, Mapping

from wiremark.report.document import Text, Tone
from wiremark.report.formatting import BLANK, duration, marked_ratio, rate, spread
from wiremark.results.model import Estimate, Operation, Standing, Throughput

MARKS_LEGEND = (
    "Marks: = tied with the best (within 5%), ? slower by more, but that may be noise, "
    "~ the speed never became steady."
)
SCREENED_LEGEND = (
    "≈ marks a rough time from one short round, which showed that the codec cannot win. "
    "It is then screened out: not ranked, and in no chart of times."
)
_TONES: dict[str, Tone] = {
    **dict.fromkeys(["lossy", "differs"], "warning"),
    **dict.fromkeys(["failed", "reversed"], "error"),
    **dict.fromkeys(["unsupported", "not-run"], "muted"),
    **dict.fromkeys(["holds", "tie"], "good"),
    "best": "best",
}
# Room for " ±99%", so that the figures before it line up in the terminal.
_SPREAD_WIDTH = 5


def verdict(word: str, *, ranked: bool = True) -> Text:
    tone = "" if word == "tie" else _TONES.get(word, "")
    return Text(word, tone, remark="" if ranked else "not ranked")


def figure(number: float | None, text: Callable[[float], str]) -> Text:
    return Text(BLANK) if number is None else Text(text(number), number=number)


def time(mean: Estimate | Operation | None) -> Text:
    if not mean:
        return Text(BLANK)
    mark = "~" if isinstance(mean, Operation) and mean.steady is False else ""
    interval = spread(mean.ns, mean.ci).rjust(_SPREAD_WIDTH) if mean.ci else ""
    return Text(mark + duration(mean.ns) + interval, number=mean.ns)


def ratio(op: Operation | None) -> Text:
    if not op:
        return Text("")
    text = "best" if op.standing == "best" else marked_ratio(op)
    return Text(text, _TONES.get(op.standing or "", ""), op.ratio)


def screened(op: Operation | None) -> tuple[Text, Text]:
    """In the place of a time and its ratio."""
    return (rough_time(op), Text("screened out", "muted")) if op else (Text(BLANK), Text(""))


def rough_time(mean: Estimate | Operation | None) -> Text:
    return Text(f"≈{duration(mean.ns)}", "muted", mean.ns) if mean else Text(BLANK)


def throughput(found: Throughput) -> Text:
    interval = spread(found.per_second, found.ci).rjust(_SPREAD_WIDTH)
    return Text(rate(found.per_second) + interval, number=found.per_second)


def fastest(standings: Mapping[str, Standing | None]) -> str:
    """The best, then those that are tied with it, then those that may be."""
    best, tied, unresolved = (
        ", ".join(name for name, standing in standings.items() if standing == wanted)
        for wanted in ("best", "tie", "unresolved")
    )
    named = [best, tied and f"tied with {tied}", unresolved and f"or perhaps {unresolved}"]
    return ", ".join(filter(None, named))
