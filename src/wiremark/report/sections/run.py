"""How the results were made: the command, the machines and the versions."""

from collections.abc import Iterator

from wiremark.analysis.cells import AnyCell, wire_format_of
from wiremark.analysis.origins import origins
from wiremark.report import document as doc
from wiremark.report.formatting import BLANK, byte_count, counted, duration
from wiremark.report.repeat import repeat_lines
from wiremark.report.runs import run_title
from wiremark.report.sections.context import Context
from wiremark.results.model import Cell, Results, Run
from wiremark.results.runs import all_cells, runs_of, settings_of

_MOST_VERSIONS_UNFOLDED = 20
_SCREENING = " A short round before them screened the candidates, and is in no interval."


def run_details(context: Context) -> Iterator[doc.Block]:
    results = context.results
    commands, versions = repeat_lines(results), versions_table(results)
    note = doc.muted("Files are named without their folders." if commands else "")
    is_short = len(versions.rows) <= _MOST_VERSIONS_UNFOLDED
    yield doc.only(doc.PAGE, doc.Code(commands), note)
    yield from (_runs(results), doc.Text(_effort(results)))
    yield doc.only(doc.PAGE, doc.Folded("Versions", [versions], open=is_short))


def _runs(results: Results) -> doc.Block:
    facts = [_facts(results, run) for run in runs_of(results)]
    if not (several := origins(results)):
        return doc.items(f"{name.capitalize()}: {fact}" for name, fact in facts[0].items())
    rows = []
    for origin, own in zip(several, facts, strict=True):
        cells = (cell for cell in all_cells(results) if (cell.run or 0) + 1 == origin.number)
        units = dict.fromkeys(f"{cell.unit[1]} on {cell.dataset}" for cell in cells)
        rows.append(doc.row([run_title(origin), ", ".join(units) or "nothing here", *own.values()]))
    return doc.Table(doc.columns(["run", "measured", *facts[0]]), rows)


def _facts(results: Results, run: Run) -> dict[str, str]:
    machine, settings = run.machine, settings_of(results, run)
    memory = byte_count(machine.memory_bytes)
    hardware = [f"{machine.cpu}, {counted(machine.cores, 'core')}, {memory} of memory"]
    hardware += [f"pinned to {','.join(map(str, settings.pin))}"] if settings.pin else []
    hardware += ["at a high priority"] if settings.priority else []
    load = f"{machine.load:.1f} at the start"
    if machine.other_load is not None:
        load += f"; other work took {machine.other_load:.1f} cores during the rounds"
    ending = "" if run.complete else "; interrupted"
    return {
        "machine": "; ".join(hardware),
        "system": f"{machine.system}, {machine.kernel}, {machine.architecture}",
        "load": load,
        "started": f"{run.started}, with wiremark {run.wiremark}{ending}",
    }


def _effort(results: Results) -> str:
    settings = results.settings
    if not settings.rounds:
        return ""
    rounds = counted(settings.rounds, "round") + ("" if results.complete else " planned")
    return (
        f"Effort {settings.effort}: {rounds}, each in fresh processes, with "
        f"{counted(settings.slices, 'interleaved slice')} of {duration(settings.slice_ns)} "
        "per operation."
    ) + (_SCREENING if any(cell.screened_out for cell in results.cells) else "")


def versions_table(results: Results) -> doc.Table:
    """A row for each codec, or for each of its releases if merged runs had several."""
    cells = sorted(all_cells(results), key=lambda cell: cell.codec)
    # A cell that did not build has no runtime, so one that ran stands in for it.
    built = {cell.codec for cell in cells if cell.runtime}
    releases: dict[tuple[str | None, ...], list[AnyCell]] = {}
    for cell in cells:
        if cell.runtime or cell.codec not in built:
            runtime = (cell.runtime.name, cell.runtime.collector) if cell.runtime else ()
            release = (cell.version, *runtime) if results.runs else ()
            releases.setdefault((cell.codec, *release), []).append(cell)
    is_merged = bool(origins(results))
    rows = []
    for own in releases.values():
        cell, numbers = own[-1], sorted({(each.run or 0) + 1 for each in own})
        runs = [", ".join(map(str, numbers))] if is_merged else []
        about = {"language": cell.unit[1], "format": wire_format_of(cell)}
        rows.append(doc.row([cell.codec, *runs, *_release(cell)], about=about))
    headings = ["version", "runtime", "collector", "flags", "notes"]
    return doc.Table(doc.columns(["codec", *(["runs"] if is_merged else []), *headings]), rows)


def _release(cell: AnyCell) -> list[str]:
    runtime = cell.runtime
    facts = [runtime.name, runtime.collector, " ".join(runtime.flags)] if runtime else [BLANK] * 3
    notes = {}
    if isinstance(cell, Cell):
        notes = {
            "Only encodes or only decodes; checked with": cell.partner,
            "Unsafe on untrusted input:": cell.unsafe,
            "No longer maintained:": cell.unmaintained,
            "Misreads an added field with no error:": cell.fixed_schema,
        }
    noted = " ".join(f"{start} {note}." for start, note in notes.items() if note)
    return [cell.version or BLANK, *facts, noted]
