"""One language's codecs by dataset, each as a ratio to a baseline."""

from collections.abc import Sequence
from dataclasses import dataclass

from wiremark.analysis.stats.ranking import TIE_GAP
from wiremark.report.charts import look
from wiremark.report.charts.look import Spec, rounded
from wiremark.report.charts.rows import row_axis
from wiremark.report.floors import slow_floor_note
from wiremark.report.formatting import BLANK, byte_count, duration
from wiremark.report.layout import printable
from wiremark.report.runs import with_run
from wiremark.report.unit_results import UnitResults, job_ns
from wiremark.results.model import Cell

_LIMITS = (0.5, 1 / (1 + TIE_GAP), 1 + TIE_GAP, 2, 4, 10)
_BETTER = (look.MUCH_LESS, look.LESS)
_FILLS = (*_BETTER, look.EVEN, look.A_BIT_MORE, look.MORE, look.MUCH_MORE, look.MOST)
_NARROWEST_CELL, _WIDEST_CELL = 76, 190


@dataclass(frozen=True)
class Grid:
    """The units of one language, with the codecs that are the rows of its heat map."""

    language: str
    # One for each dataset.
    units: list[UnitResults[Cell]]
    job: list[str]
    # Those that kept the most datasets first, and among them the better placed; the floor last.
    codecs: list[str]
    baseline: str


def grids(units: Sequence[UnitResults[Cell]], baselines: Sequence[str] = ()) -> list[Grid]:
    found = []
    for language in dict.fromkeys(unit.language for unit in units):
        own = [unit for unit in units if unit.language == language]
        if len(own) > 1:
            job = next((unit.main_job for unit in own if unit.main_job), [])
            codecs = _ordered(own)
            baseline = next((codec for codec in baselines if codec in codecs), codecs[0])
            found.append(Grid(language, own, job, codecs, baseline))
    return found


def _ordered(units: Sequence[UnitResults[Cell]]) -> list[str]:
    places: dict[str, list[tuple[bool, int, int]]] = {}
    for unit in units:
        for place, cell in enumerate(unit.cells):
            places.setdefault(cell.codec, []).append((cell.floor, -cell.contends, place))
    return sorted(places, key=lambda codec: [*map(sum, zip(*places[codec], strict=True))])


def heat_map(grid: Grid, width: int) -> Spec:
    # A ratio stays within its column, but another machine may favour other codecs.
    columns = {each.dataset: printable(with_run(each.dataset, each.origin)) for each in grid.units}
    cells = [cell for unit in grid.units for cell in unit.cells]
    cells.sort(key=lambda cell: grid.codecs.index(cell.codec))
    rows = [_row(cell, grid, columns[cell.dataset]) for cell in cells]
    y, gutter = row_axis([row["name"] for row in rows], width)
    datasets = list(columns.values())
    step = min(max((width - gutter - 10) // len(datasets), _NARROWEST_CELL), _WIDEST_CELL)
    slanted = max(map(look.text_width, datasets)) > step
    axis: Spec = {"title": None, "orient": "top", "ticks": False, "domain": False}
    axis |= {"labelAngle": -30 * slanted, "labelColor": look.INK, "labelPadding": 6}
    axis |= {"labelAlign": "left"} if slanted else {}
    usual = "time" if grid.job else "size"
    return {
        "title": {
            **look.heading(f"Across datasets: {printable(grid.language)}", width),
            "subtitle": {"expr": _subtitle(grid, usual)},
        },
        "width": {"step": step},
        "height": {"step": 23},
        "data": {"values": rows},
        "transform": _ratios(usual),
        "encoding": {
            "x": {"field": "dataset", "type": "nominal", "sort": None, "axis": axis},
            "y": {**y, "axis": {**y["axis"], "domain": False}},
            **look.TOOLTIP,
        },
        "layer": [
            {
                "mark": {"type": "rect", "stroke": look.PAPER, "strokeWidth": 2},
                "encoding": {"fill": look.literal("fill")},
            },
            {
                "mark": {"type": "text", "align": "center", "aria": False},
                "encoding": {"text": {"field": "text"}},
            },
        ],
    }


def _subtitle(grid: Grid, usual: str) -> str:
    """An expression. A filter may hide the row marked base, so the baseline is then named."""
    is_size = f"(measure || '{usual}') == 'size'"
    what = f"({is_size} ? 'Bytes' : 'Time to {' + '.join(grid.job)}') + ', as a ratio to '"
    plain = f"{what} + 'the row marked base'"
    floor = max(slow_floor_note(unit, grid.job) for unit in grid.units)
    unfiltered = f"{is_size} ? {plain} : [{plain}, '{floor}']" if floor else plain
    return f"filter_note ? [{what} + baseline, filter_note] : {unfiltered}"


def _row(cell: Cell, grid: Grid, column: str) -> Spec:
    time = job_ns(cell.ops, grid.job)
    size = cell.size.raw if cell.size else None
    lossy = (
        cell.ran
        and not cell.floor
        and not (cell.kept_data and all(map(cell.contends_in, grid.job)))
    )
    return {
        **look.codec_row(cell, f"{cell.verdict}, {duration(time)}, {byte_count(size)} bytes"),
        "dataset": column,
        "place": grid.codecs.index(cell.codec),
        "time": time and rounded(time),
        "size": size and rounded(size),
        "usual": cell.codec == grid.baseline,
        "ranked": cell.contends and not lossy,
        "remark": " lossy" if lossy else "",
        "lack": "screened out" if cell.screened_out else BLANK if cell.ran else cell.verdict,
    }


def _ratios(usual: str) -> list[Spec]:
    steps = zip(_LIMITS, _FILLS, strict=False)
    fill = "".join(f"datum.ratio < {limit} ? '{each}' : " for limit, each in steps)
    figure = "format(datum.ratio, '.3r') + '×'"
    return [
        {"calculate": f"datum[measure || '{usual}']", "as": "value"},
        {"calculate": "baseline ? datum.codec == baseline : datum.usual", "as": "chosen"},
        {"calculate": "datum.chosen && datum.value || 0", "as": "offered"},
        {
            "joinaggregate": [{"op": "max", "field": "offered", "as": "base"}],
            "groupby": ["dataset"],
        },
        look.WIRE_FORMAT_FILTER,
        {"calculate": "datum.base && datum.value ? datum.value / datum.base : 0", "as": "ratio"},
        {
            "calculate": f"!datum.ratio || !datum.ranked ? '{look.PAPER}' : {fill}'{_FILLS[-1]}'",
            "as": "fill",
        },
        {
            "calculate": f"(!datum.ratio ? datum.lack : datum.chosen ? 'base' : {figure})"
            " + datum.remark",
            "as": "text",
        },
    ]
