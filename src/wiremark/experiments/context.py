"""What every experiment is given: the settings, the results so far, and where they go."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from msgspec.structs import replace

from wiremark.request.request import Request
from wiremark.results.files import write_results
from wiremark.results.merge import merge
from wiremark.results.model import Results, Settings
from wiremark.results.runs import all_cells
from wiremark.system.pruning import pruning_afterwards
from wiremark.timing.machine import describe_machine
from wiremark.timing.progress import Progress
from wiremark.verify.sizes import Packed


@dataclass
class Context:
    request: Request
    # As they were asked for. Those of `results` are as they were in force.
    settings: Settings
    folder: Path
    progress: Progress
    # Of this run, on this machine. Experiments add to them.
    results: Results
    # Finished runs, of other machines or other times, which this one is merged with.
    other_runs: list[Results] = field(default_factory=list)
    packed: Packed = field(default_factory=dict)

    def all_results(self) -> Results:
        if not self.other_runs:
            return self.results
        return merge([*self.other_runs, *[self.results] * bool(all_cells(self.results))])

    def save(self) -> None:
        write_results(self.all_results(), self.folder)

    @contextmanager
    def recording(self, *beside: "Context") -> Iterator[None]:
        """Ctrl-C ends the block, and what was finished is saved with `complete` false."""
        with pruning_afterwards():
            with suppress(KeyboardInterrupt):
                yield
                for each in (self, *beside):
                    each.results.complete = True
            for each in (self, *beside):
                each.save()


def new_context(
    request: Request, settings: Settings, folder: Path, progress: Progress | None = None
) -> Context:
    results = Results(
        wiremark=version("wiremark"),
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        machine=describe_machine(),
        settings=replace(settings, pin=None, priority=False),
    )
    return Context(request, settings, folder, progress or Progress(), results)
