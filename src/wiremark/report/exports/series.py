"""What the formats of benchmark trackers share: which figures there are, and their names."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

from wiremark.errors import InputError
from wiremark.report.layout import printable
from wiremark.report.origins import Origin, origin_of
from wiremark.report.rpc import every_cell
from wiremark.results.model import Cell, Operation, Results
from wiremark.results.operations import OFFERS

SIZE = "size"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Series:
    cell: Cell
    # An operation, or SIZE.
    job: str
    # Nanoseconds or bytes.
    value: float
    op: Operation | None = None
    origin: Origin | None = None

    @property
    def unranked(self) -> str | None:
        """Part of its name, so that a codec that starts to lose data does not look improved."""
        if self.cell.floor:
            return "floor" if self.cell.kept_data else "lossy"
        return None if self.cell.contends_in(self.job) else "lossy"

    @property
    def name(self) -> str:
        mark = f" ({self.unranked}, not ranked)" if self.unranked else ""
        return printable(f"{self.cell.dataset}/{self.cell.codec}/{self.job}{mark}")


def all_series(results: Results) -> list[Series]:
    """These formats cannot say that a codec failed, so that goes to standard error."""
    found = []
    for cell in every_cell(results):
        for absent in _absent(cell):
            _log.warning("warning: left out %s on %s: %s", cell.codec, cell.dataset, absent)
        if cell.ran:
            origin = origin_of(results, cell)
            found += [Series(cell, name, op.ns, op, origin) for name, op in cell.ops.items()]
            found += [Series(cell, SIZE, cell.size.raw, None, origin)] if cell.size else []
    if not found and results.settings.shard and results.complete and not results.cells:
        raise InputError("nothing to export: this shard had nothing to measure")
    if not found:
        raise InputError("nothing to export: no codec ran; `wiremark report` says why")
    return found


def _absent(cell: Cell) -> Iterator[str]:
    if not cell.ran:
        yield cell.verdict
    for offer, check in cell.checks.items():
        if check.verdict == "failed":
            yield f"failed in {' and '.join(OFFERS[offer])}"
