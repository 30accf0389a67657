"""A comparison as a comment on a pull request: the outcome first, then what moved."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from wiremark.report.comparison import wording
from wiremark.report.comparison.model import Change, Comparison
from wiremark.report.exports.markdown import _grid, _items, _text
from wiremark.report.units import BLANK

# GitHub refuses a comment of over 65,536 characters; this leaves room for a workflow's own words.
_MOST_BYTES = 60_000
_LONGEST_TEXT = 600

Thing = TypeVar("Thing")


def as_markdown(found: Comparison) -> str:
    changes = wording.by_weight(filter(wording.is_shown, found.changes))
    news = [change for change in changes if wording.is_news(change)]
    rest = [change for change in changes if not wording.is_news(change)]
    # The least important rows go first, and then the ends of the lists.
    rows = max(len(changes), 1)
    items = len(found.warnings) + len(news) + len(list(wording.remarks(found)))
    while True:
        text = "\n\n".join(filter(None, _blocks(found, news, rest, rows, items))) + "\n"
        if len(text.encode()) <= _MOST_BYTES or not (rows or items):
            return text
        if rows > min(len(news), items):
            rows = rows * 9 // 10
        else:
            items = items * 9 // 10


def _blocks(
    found: Comparison, news: list[Change], rest: list[Change], rows: int, items: int
) -> Iterator[str]:
    def listed(texts: Iterable[str]) -> Iterator[str]:
        return _first([_cut(text) for text in texts], items, _items)

    yield f"## wiremark: {_text(_cut(wording.headline(found)))}"
    yield from listed(f"Warning: {warning}." for warning in found.warnings)
    yield from _first(news, rows, _table)
    yield from listed([*wording.explanations(news[:rows]), *wording.remarks(found)])
    if rest:
        yield f"<details><summary>The other figures ({len(rest):,})</summary>"
        yield from _first(rest, max(rows - len(news), 0), _table)
        yield "</details>"
    yield _text(" ".join(wording.method(found)))


def _first(
    things: Sequence[Thing], most: int, render: Callable[[Sequence[Thing]], str]
) -> Iterator[str]:
    if shown := things[:most]:
        yield render(shown)
    if len(things) > most:
        yield f"{len(things) - most:,} more did not fit here; `wiremark compare --json` has all."


def _table(changes: Sequence[Change]) -> str:
    def cells(change: Change) -> list[str]:
        texts = [_text(_cut(text)) for text in (change.dataset or BLANK, *wording.row(change))]
        return [f"**{text}**" if change.fails and text else text for text in texts]

    words = 1 + wording.WORD_COLUMNS
    headings = ("dataset", *wording.HEADINGS)
    alignment = [":--"] * words + ["--:"] * (len(headings) - words)
    return _grid([headings, alignment, *map(cells, changes)])


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
