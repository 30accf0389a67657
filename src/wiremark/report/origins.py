"""Which run and machine a ranking came from, and what part of a larger run the results are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wiremark.report.remarks import noise
from wiremark.report.units import counted
from wiremark.results.model import Cell, Machine, Results, Run
from wiremark.results.runs import cells_by_run, run_of, runs_of, settings_of


@dataclass(frozen=True)
class Origin:
    """One of several runs. It goes by a number, as two hosts can be described alike."""

    # From 1.
    number: int
    run: Run
    shard: tuple[int, int] | None

    @property
    def name(self) -> str:
        return f"run {self.number}"

    @property
    def machine(self) -> Machine:
        return self.run.machine

    @property
    def title(self) -> str:
        shard = f" (shard {shard_text(self.shard)})" if self.shard else ""
        return f"Run {self.number}{shard}"

    @property
    def text(self) -> str:
        return f"{self.title}, on {self.machine.cpu} with {counted(self.machine.cores, 'core')}"


def shard_text(shard: tuple[int, int]) -> str:
    return f"{shard[0]}/{shard[1]}"


def origins(results: Results) -> list[Origin]:
    """None where there is only one run, which needs no name."""
    if len(results.runs) < 2:
        return []
    numbered = enumerate(results.runs, 1)
    return [Origin(number, run, settings_of(results, run).shard) for number, run in numbered]


def origin_of(results: Results, cell: Cell) -> Origin | None:
    if len(results.runs) < 2:
        return None
    run = run_of(results, cell)
    return Origin((cell.run or 0) + 1, run, settings_of(results, run).shard)


def common_origin(results: Results, cells: Sequence[Cell]) -> Origin | None:
    return origin_of(results, cells[0]) if len({cell.run for cell in cells}) == 1 else None


def tagged(text: str, origin: Origin | None) -> str:
    return f"{text} ({origin.name})" if origin else text


def measuring_runs(results: Results) -> list[tuple[Origin | None, Run]]:
    """Those that have a cell here, each with its name if there are several."""
    if not (several := origins(results)):
        return [(None, runs_of(results)[0])]
    held = zip(several, cells_by_run(results), strict=True)
    return [(origin, run) for origin, (run, cells) in held if cells]


def noises(results: Results) -> Iterator[str]:
    for origin, run in measuring_runs(results):
        if run.self_comparison:
            yield noise(run.self_comparison, origin.name if origin else None)


def scope(results: Results) -> str | None:
    """What to know first of results that are not simply one whole run."""
    if shard := results.settings.shard:
        idle = ", and had nothing to measure" * (results.complete and not results.cells)
        return (
            f"This is shard {shard_text(shard)} of a larger run{idle}; "
            "`wiremark merge` joins the shards."
        )
    if several := origins(results):
        return (
            f"Merged from {len(several)} runs. Each ranking comes from one of them. Times of "
            "different runs do not compare, even where their machines are described alike."
        )
    return None
