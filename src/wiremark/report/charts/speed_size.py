"""Speed against size, with the Pareto front and the floor."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from wiremark.analysis.advice.risks import risks_of
from wiremark.analysis.cells import CALL, AnyCell, bytes_both_ways, is_ranked, operations_of
from wiremark.analysis.stats.pareto import pareto_front
from wiremark.report.charts import look
from wiremark.report.charts.bars import screened_note
from wiremark.report.charts.labels import Label, Point, place_labels
from wiremark.report.charts.look import Note, Spec, literal, rounded
from wiremark.report.floors import slow_floor_note
from wiremark.report.formatting import byte_count, counted, duration
from wiremark.report.unit_results import UnitResults, job_ns
from wiremark.results.model import Cell, RpcCell

_AXIS_WIDTH = 75
_FRONT = {"colour": look.ACCENT, "ink": look.ACCENT, "shape": "diamond", "area": 150}
_BEATEN = {"colour": look.MUTED, "ink": look.INK, "shape": "circle", "area": 60}
_DISALLOWED = {"colour": look.WARNING, "ink": look.WARNING, "shape": "triangle-up", "area": 90}
_LOSSY = {"colour": look.WARNING, "ink": look.WARNING, "shape": "cross", "area": 100}


def speed_size(
    unit: UnitResults[Cell], width: int, picked: Collection[str] = (), allow: Collection[str] = ()
) -> Spec | None:
    floor = next((job_ns(cell.ops, unit.main_job) for cell in unit.cells if cell.floor), None)
    libraries = [cell for cell in unit.cells if cell.ran and not cell.floor]
    labels = {
        c.codec: [*(["pick"] if c.codec in picked else []), *risks_of([c])] for c in libraries
    }
    disallowed = {cell.codec for cell in libraries if risks_of([cell], allow)}
    sized = [(cell, cell.size.raw) for cell in libraries if cell.size and not cell.screened_out]
    note = slow_floor_note(unit, unit.main_job) if floor else screened_note(unit)
    return _scatter(
        unit, width, sized, "bytes per record", ("floor", floor), labels, disallowed, note
    )


def time_against_bytes(unit: UnitResults[RpcCell], width: int) -> Spec | None:
    empty = (job_ns({CALL: cell.empty}, [CALL]) for cell in unit.cells if cell.empty)
    floor = "fastest empty call", min(filter(None, empty), default=None)
    sized = [(cell, bytes_both_ways(cell)) for cell in unit.cells if cell.call]
    return _scatter(unit, width, sized, "bytes per call, in and out", floor, {}, ())


def _scatter(
    unit: UnitResults[Cell] | UnitResults[RpcCell],
    width: int,
    sized: Sequence[tuple[AnyCell, float]],
    size_title: str,
    named_floor: tuple[str, float | None],
    words_of: Mapping[str, list[str]],
    not_allowed: Collection[str],
    floor_note: str = "",
) -> Spec | None:
    job, (floor_name, floor) = unit.main_job, named_floor
    cells = {cell.codec: cell for cell, _ in sized}
    figures = {
        cell.codec: (size, time)
        for cell, size in sized
        if (time := job_ns(operations_of(cell), job))
    }
    if not figures:
        return None
    sound = {name for name in figures if all(is_ranked(cells[name], each) for each in job)}
    # The front is read as a list to choose from.
    disallowed = sound & set(not_allowed)
    front = pareto_front({name: at for name, at in figures.items() if name in sound - disallowed})

    rows = []
    for name in dict.fromkeys([*front, *figures]):
        size, time = figures[name]
        row = look.codec_row(cells[name], f"{duration(time)}, {byte_count(size)} bytes")
        behind = _DISALLOWED if name in disallowed else _BEATEN if name in sound else _LOSSY
        row |= _FRONT if name in front else behind
        if words := [*([] if name in sound else ["lossy"]), *words_of.get(name, [])]:
            row["name"] += f" ({', '.join(words)})"
        # A record of defaults can take no bytes, which a logarithmic axis has no place for.
        rows.append({**row, "size": rounded(max(size, 0.1)), "time": rounded(time)})

    across = width - _AXIS_WIDTH
    down = min(250 + len(rows) * (7 if width == look.WIDE else 11), 720)
    sizes = look.padded((row["size"] for row in rows), 0.1)
    times = look.padded([*(row["time"] for row in rows), *filter(None, [floor])], 0.07)

    def height_of(time: float) -> float:
        return down * (1 - _share(time, times))

    points = [(across * _share(row["size"], sizes), height_of(row["time"])) for row in rows]
    stairs = _stairs(points[: len(front)], across)
    lines = list(pairwise(stairs))
    floor_layers = []
    if floor:
        text, level = f"{floor_name} {duration(floor)}", height_of(floor)
        floor_layers = _floor_layers(text, level)
        lines += [
            ((0, level), (across, level)),
            ((0, level + 9), (look.text_width(text) + 6, level + 9)),
        ]
    named = [(point, row["name"]) for point, row in zip(points, rows, strict=True)]
    labels = place_labels(named, across, down, lines)
    for row, point, label in zip(rows, points, labels, strict=True):
        row |= _label_fields(point, label) if label else {}

    position = {
        "x": look.log_axis("size", sizes, size_title, look.SIZE_LABELS, across // 55),
        "y": look.log_axis("time", times, " + ".join(job), look.TIME_LABELS, down // 36),
    }
    triangles = [row for row in rows if row["shape"] == _DISALLOWED["shape"]]
    partly = [look.codec_row(cell, "") for name, cell in cells.items() if name not in figures]
    crowded = [row for row, label in zip(rows, labels, strict=True) if not label]
    lacked = " or ".join(job)
    notes: list[Note] = [
        *look.machine_note(unit.origin),
        "Lower left is better; diamonds are the Pareto front",
        look.note_if(triangles, "Triangles are kept off the front; --allow lets them in"),
        look.note_on(partly, lambda n: f"Not drawn: {counted(len(n), 'codec')} without {lacked}"),
        look.note_on(crowded, lambda names: f"No room for {counted(len(names), 'name')}"),
        floor_note,
    ]
    return {
        **look.titled(f"Speed against size: {unit.title}", width, *notes),
        "width": across,
        "height": down,
        "data": {"values": rows},
        "layer": [*floor_layers, _front_layer(stairs), *_codec_layers(position)],
    }


def _share(value: float, span: tuple[float, float]) -> float:
    return math.log(value / span[0]) / math.log(span[1] / span[0])


def _stairs(front: list[Point], across: int) -> list[Point]:
    """The edge of what the front beats, from the top of the chart to its right."""
    corners: list[Point] = []
    for x, y in front:
        corners += [(x, corners[-1][1] if corners else 0), (x, y)]
    return [*corners, (across, front[-1][1])] if front else []


def _label_fields(point: Point, label: Label) -> Spec:
    box = label.box
    # The width is an upper bound, so the text is anchored at the side that faces its point.
    if box.right <= point[0]:
        align, x = "right", box.right
    elif box.left >= point[0]:
        align, x = "left", box.left
    else:
        align, x = "center", (box.left + box.right) // 2
    fields: Spec = {"align": align, "x": x, "y": (box.top + box.bottom) / 2}
    if label.leader:
        ends = map(round, (*point, *label.leader))
        fields |= dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True))
    return fields


def _floor_layers(text: str, level: float) -> list[Spec]:
    marks: list[tuple[Spec, float]] = [
        ({"type": "rule", "strokeDash": [5, 4]}, level),
        ({"type": "text", "text": text, "x": 6}, level + 10),
    ]
    return [
        {
            "data": {"values": [{}]},
            "mark": {**mark, "color": look.MUTED},
            "encoding": {"y": {"value": round(y)}},
        }
        for mark, y in marks
    ]


def _front_layer(stairs: list[Point]) -> Spec:
    return {
        "data": {"values": [{"x": round(x), "y": round(y)} for x, y in stairs]},
        "mark": {"type": "line", "color": look.PALE_ACCENT, "order": False, "aria": False},
        "encoding": {axis: look.number(axis, scale=None) for axis in "xy"},
    }


def _codec_layers(position: Spec) -> list[Spec]:
    leaders = {
        "transform": [look.WIRE_FORMAT_FILTER, {"filter": "isValid(datum.x1)"}],
        "mark": {"type": "rule", "color": look.PLAIN, "aria": False},
        "encoding": {
            "x": look.number("x1", scale=None),
            "y": look.number("y1", scale=None),
            "x2": {"field": "x2"},
            "y2": {"field": "y2"},
        },
    }
    points = {
        "transform": [look.WIRE_FORMAT_FILTER],
        "mark": {
            "type": "point",
            "filled": True,
            "opacity": 1,
            "stroke": look.PAPER,
            "strokeWidth": 0.7,
        },
        "encoding": {
            **position,
            **look.TOOLTIP,
            "color": literal("colour"),
            "shape": literal("shape"),
            "size": look.number("area", scale=None, legend=None),
        },
    }
    names = {
        "transform": [look.WIRE_FORMAT_FILTER, {"filter": "isValid(datum.x)"}],
        "mark": {"type": "text", "align": {"expr": "datum.align"}, "aria": False},
        "encoding": {
            "x": look.number("x", scale=None),
            "y": look.number("y", scale=None),
            "text": {"field": "name"},
            **look.TOOLTIP,
            "color": literal("ink"),
        },
    }
    return [leaders, points, names]
