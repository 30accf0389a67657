"""Bars from zero: times with their intervals, and sizes."""

from collections.abc import Mapping, Sequence
from statistics import median

from wiremark.analysis.advice.risks import RISKS, risks_of
from wiremark.analysis.names import some
from wiremark.report.charts import look
from wiremark.report.charts.look import Note, Spec, literal, number, rounded
from wiremark.report.charts.rows import panels
from wiremark.report.floors import slow_floor_note
from wiremark.report.formatting import byte_count, counted, duration, spread, times
from wiremark.report.unit_results import UnitResults, timed_in
from wiremark.results.model import Cell

_ROOM_FOR_TEXT = 104
# So that one very slow codec does not shrink all the others to slivers.
_MOST_MEDIANS = 8
_FILLS = {"best": look.ACCENT, "tie": look.ACCENT, "unresolved": look.PALE_ACCENT}
_OUTLINES = {"floor": look.MUTED, "lossy": look.WARNING}


def time_bars(unit: UnitResults[Cell], width: int, job: Sequence[str] | None = None) -> Spec | None:
    job = job or unit.main_job
    if not (cells := timed_in(unit, job)):
        return None
    rows_of = {f"{name}, per record": [_time_row(cell, name) for cell in cells] for name in job}
    notes = [
        *look.machine_note(unit.origin),
        *risk_notes(cells),
        floor_note(unit, job),
        screened_note(unit),
    ]
    return bars(f"Time: {unit.title}", rows_of, look.TIME_LABELS, width, *notes)


def size_bars(unit: UnitResults[Cell], width: int) -> Spec | None:
    sized = [(cell, cell.size) for cell in unit.cells if cell.size]
    if not sized:
        return None
    sized.sort(key=lambda each: (each[0].floor, not each[0].contends, each[1].raw))
    rows_of = {
        "bytes per record": _size_rows([(cell, size.raw) for cell, size in sized]),
        "with zstd, each record alone": _size_rows([(cell, size.zstd) for cell, size in sized]),
    }
    notes = risk_notes([cell for cell, _ in sized])
    return bars(f"Size: {unit.title}", rows_of, look.SIZE_LABELS, width, *notes)


def risk_notes(cells: Sequence[Cell]) -> list[Note]:
    """The best bar may be of a library that the advice passes over."""

    def note(risk: str) -> Note:
        rows = [look.codec_row(cell, "") for cell in cells if risk in risks_of([cell])]
        return look.note_on(rows, lambda names: f"{risk.capitalize()}: {some(names)}")

    return list(map(note, RISKS))


def screened_note(unit: UnitResults[Cell]) -> str:
    count = sum(cell.screened_out and not cell.floor for cell in unit.cells)
    return f"Not drawn: {counted(count, 'codec')}, screened out" if count else ""


def floor_note(unit: UnitResults[Cell], job: Sequence[str]) -> Note:
    floors = [look.codec_row(cell, "") for cell in unit.cells if cell.floor]
    return look.note_if(floors, slow_floor_note(unit, job))


def style_of(cell: Cell, contends: bool, standing: str | None) -> tuple[str | None, Spec]:
    """The word for a codec that is not simply behind the best, and its bar's colours."""
    word = "floor" if cell.floor else standing if contends else "lossy"
    if word in _OUTLINES:
        return word, {"fill": look.PAPER, "outline": _OUTLINES[word]}
    fill = _FILLS.get(word or "", look.PLAIN)
    return word if word in _FILLS else None, {"fill": fill, "outline": fill}


def _joined(figure: str, remark: str | None) -> str:
    return f"{figure} · {remark}" if remark else figure


def _time_row(cell: Cell, name: str) -> Spec:
    if not (op := cell.ops.get(name)):
        return {**look.codec_row(cell, f"no {name}"), "text": f"no {name}"}
    word, style = style_of(cell, cell.contends_in(name), op.standing)
    ratio = times(op.ratio) if op.ratio else ""
    remark = f"{ratio}?" if word == "unresolved" else word or ratio
    row = look.codec_row(cell, f"{name} {duration(op.ns)}{spread(op.ns, op.ci)} {word or ratio}")
    row |= {**style, "value": rounded(op.ns), "text": _joined(duration(op.ns), remark)}
    return row | ({"low": rounded(op.ci[0]), "high": rounded(op.ci[1])} if op.ci else {})


def _size_rows(sized: Sequence[tuple[Cell, float]]) -> list[Spec]:
    least = min((size for cell, size in sized if cell.contends), default=None)
    rows = []
    for cell, size in sized:
        word, style = style_of(cell, cell.contends, "best" if size == least else None)
        remark = word or (times(size / least) if least else None)
        text = _joined(byte_count(size), remark)
        rows.append({**look.codec_row(cell, text), **style, "value": rounded(size), "text": text})
    return rows


def bars(
    title: str, rows_of: Mapping[str, list[Spec]], labels: str, width: int, *said: Note
) -> Spec:
    """Panels on one scale. Beside `codec_row`'s fields a row has `text`; with a bar, `value`,
    `fill` and `outline`; and with an interval, `low` and `high`."""
    with_bars = [[row for row in rows if "value" in row] for rows in rows_of.values()]
    drawn = [row for rows in with_bars for row in rows]
    medians: list[float] = [median(row["value"] for row in rows) for rows in with_bars if rows]
    # Two rounds can give an interval many times as long as its bar.
    ends: list[tuple[float, float]] = [(row["value"], row.get("high", 0)) for row in drawn]
    longest = max(min(max(value, high), 1.5 * value) for value, high in ends)
    end = rounded(min(longest, _MOST_MEDIANS * max(medians))) or 1
    long_bars = [row for row in drawn if row["value"] > end]
    long_intervals = [row for row in drawn if row["value"] <= end < rounded(row.get("high", 0))]
    notes = [
        *said,
        look.note_if(long_bars, "A bar with an arrowhead runs past the axis"),
        look.note_if(long_intervals, "Some confidence intervals continue past the axis"),
    ]

    def layers_in(name: str, across: int) -> list[Spec]:
        reach = across - _ROOM_FOR_TEXT
        scale = {"domain": [0, end], "range": [0, reach], "clamp": True, "nice": False}
        axis = {"title": name, "titleX": reach / 2, "labelExpr": labels, "domain": False}
        axis |= {"tickCount": max(reach // 80, 2), "orient": "top"}
        return _layers(number("value", scale=scale, axis=axis), end)

    return panels(look.titled(title, width, *notes), rows_of, layers_in, width)


def _layers(x: Spec, end: float) -> list[Spec]:
    colours = {"fill": literal("fill"), "stroke": literal("outline")}
    arrowhead = {"type": "point", "shape": "triangle-right", "size": 190, "opacity": 1}
    return [
        {
            "transform": [{"filter": "isValid(datum.value)"}],
            "mark": {"type": "bar", "height": 13, "strokeWidth": 1},
            "encoding": {"x": {**x, "stack": None}, **colours},
        },
        {
            "transform": [{"filter": f"datum.value > {end}"}],
            "mark": {**arrowhead, "strokeWidth": 1, "xOffset": 3},
            "encoding": {"x": x, **colours},
        },
        {
            "transform": [{"filter": f"isValid(datum.low) && datum.value <= {end}"}],
            "mark": {"type": "rule", "color": look.INK, "strokeWidth": 1.5, "aria": False},
            "encoding": {"x": {**x, "field": "low"}, "x2": {"field": "high"}},
        },
        {
            "transform": [{"calculate": "datum.high || datum.value || 0", "as": "after"}],
            "mark": {
                "type": "text",
                "dx": {"expr": f"datum.value > {end} ? 15 : 6"},
                "fontWeight": {"expr": f"datum.fill == '{look.ACCENT}' ? 'bold' : 'normal'"},
            },
            "encoding": {"x": {**x, "field": "after"}, "text": {"field": "text"}},
        },
    ]
