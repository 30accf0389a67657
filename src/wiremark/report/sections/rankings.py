"""The tables of times and sizes, for each dataset and language."""

from collections.abc import Iterator, Sequence

from wiremark.analysis.advice import Question
from wiremark.analysis.advice.candidates import packed_as
from wiremark.analysis.cells import worse_checks
from wiremark.report import document as doc
from wiremark.report.floors import slow_floor_sentences
from wiremark.report.formatting import byte_count, times
from wiremark.report.runs import run_and_machine
from wiremark.report.sections import values
from wiremark.report.sections.context import Context
from wiremark.report.sections.extra_tables import extra_tables
from wiremark.report.sections.findings import finding_lines
from wiremark.report.unit_results import UnitResults, timed_in
from wiremark.results.model import Cell
from wiremark.results.operations import OFFER_OF

_LEGEND = (
    f"Mean time per record, with 95% confidence intervals. {values.MARKS_LEGEND} "
    "The floor only copies the data. Floors and lossy codecs are not ranked."
)
_NAMES = [doc.Column("codec"), doc.Column("format", page_only=True), doc.Column("verdict")]


def rankings(context: Context) -> Iterator[doc.Block]:
    def units(dataset: str) -> Iterator[doc.Section]:
        return (_unit(context, unit) for unit in context.units if unit.dataset == dataset)

    if not context.units:
        return
    hint = doc.only(
        doc.PAGE, doc.muted("Click a heading to sort. Sizes are mean bytes per record.")
    )
    legend = doc.muted(_LEGEND if any(unit.jobs for unit in context.units) else "")
    has_screened = any(cell.screened_out for cell in context.results.cells)
    screened = doc.muted(values.SCREENED_LEGEND if has_screened else "")
    # These tables would push the matrices of `compat` out of sight.
    media = doc.MARKDOWN if context.results.settings.command == "compat" else doc.EVERYWHERE
    yield doc.only(media, hint, *context.by_dataset(units), legend, screened)


def _unit(context: Context, unit: UnitResults[Cell]) -> doc.Section:
    blocks: list[doc.Block] = [
        _main_table(unit),
        doc.Text(slow_floor_sentences(unit), "muted", about=_floor_of(unit)),
        *(_offer_table(unit, job) for job in unit.jobs[1:]),
        # The page has a section for these.
        doc.only(doc.TERMINAL + doc.MARKDOWN, finding_lines(unit.cells)),
        *extra_tables(unit.cells, context.extras),
    ]
    return doc.Section(unit.language, blocks, run_and_machine(unit.origin), unit.about)


def _floor_of(unit: UnitResults[Cell]) -> doc.About:
    return doc.about_codecs(cell.codec for cell in unit.cells if cell.floor)


def _main_table(unit: UnitResults[Cell]) -> doc.Table:
    job = unit.main_job
    smallest = min((c.size.raw for c in unit.cells if c.contends and c.size), default=None)
    headings = [*_NAMES, *doc.columns([], [*_time_headings(job), "bytes", "ratio"])]
    headings += [
        doc.Column(method, figures=True, page_only=bool(job)) for method in ("gzip", "zstd")
    ]
    headings.append(doc.Column("zstd, batched", figures=True, page_only=True))
    rows = [_row(cell, job, *_sizes(cell, smallest)) for cell in unit.cells]
    return doc.Table(headings, rows, kind="metrics")


def _offer_table(unit: UnitResults[Cell], job: Sequence[str]) -> doc.Table:
    rows = [_row(cell, job) for cell in timed_in(unit, job)]
    return doc.Table([*_NAMES, *doc.columns([], _time_headings(job))], rows, kind="metrics")


def _time_headings(job: Sequence[str]) -> list[str]:
    return [heading for name in job for heading in (name, "ratio")]


def _row(cell: Cell, job: Sequence[str], *more: doc.Text) -> doc.Row:
    offer = OFFER_OF.get(job[0]) if job else None
    verdict = (worse_checks(cell).get(offer, cell) if offer else cell).verdict
    is_ranked = not cell.floor and verdict != "lossy"
    ops = map(cell.ops.get, job)
    timed = [value for op in ops for value in (values.time(op), values.ratio(op))]
    if cell.screened_out:
        timed = [value for name in job for value in values.screened(cell.screening.get(name))]
    names = [
        doc.Text(cell.codec),
        doc.Text(cell.wire_format),
        values.verdict(verdict, ranked=is_ranked),
    ]
    return doc.row(
        [*names, *timed, *more], "muted" if cell.floor else "", {"format": cell.wire_format}
    )


def _sizes(cell: Cell, smallest: float | None) -> list[doc.Text]:
    size = cell.size
    raw, gzip, zstd = (size.raw, size.gzip, size.zstd) if size else (None, None, None)
    batched = packed_as(cell, Question(compression="zstd", batched=True))
    if size and cell.contends and raw == smallest:
        ratio = doc.Text("best", "best", 1)
    else:
        ratio = values.figure(size.raw / smallest, times) if size and smallest else doc.Text("")
    return [
        values.figure(raw, byte_count),
        ratio,
        values.figure(gzip, byte_count),
        values.figure(zstd, byte_count),
        values.figure(batched.size if batched else None, byte_count),
    ]
