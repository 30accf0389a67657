"""What the formats of benchmark trackers share: which figures there are, and their names."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

from wiremark.analysis.cells import (
    AnyCell,
    checks_of,
    is_floor,
    is_ranked,
    is_screened_out,
    operations_of,
    ran,
    size_of,
)
from wiremark.analysis.origins import Origin, origin_of
from wiremark.errors import InputError
from wiremark.report.layout import printable
from wiremark.results.model import Operation, Results
from wiremark.results.operations import OFFERS
from wiremark.results.runs import all_cells

SIZE = "size"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Series:
    """One figure that a tracker follows over time."""

    cell: AnyCell
    # An operation, or SIZE.
    job: str
    # Nanoseconds or bytes.
    value: float
    op: Operation | None = None
    origin: Origin | None = None

    @property
    def unranked(self) -> str | None:
        """Part of its name, so that a codec that starts to lose data does not look improved."""
        if is_floor(self.cell):
            return "floor" if self.cell.kept_data else "lossy"
        return None if is_ranked(self.cell, self.job) else "lossy"

    @property
    def name(self) -> str:
        mark = f" ({self.unranked}, not ranked)" if self.unranked else ""
        return printable(f"{self.cell.dataset}/{self.cell.codec}/{self.job}{mark}")


def all_series(results: Results) -> list[Series]:
    """These formats cannot say that a codec failed, so that goes to standard error."""
    found = []
    for cell in all_cells(results):
        for absent in _absent(cell):
            _log.warning("warning: left out %s on %s: %s", cell.codec, cell.dataset, absent)
        if ran(cell):
            origin = origin_of(results, cell)
            found += [
                Series(cell, name, op.ns, op, origin) for name, op in operations_of(cell).items()
            ]
            if (size := size_of(cell)) is not None:
                found.append(Series(cell, SIZE, size, None, origin))
    if not found and results.settings.shard and results.complete and not results.cells:
        raise InputError("nothing to export: this shard had nothing to measure")
    if not found:
        raise InputError("nothing to export: no codec ran; `wiremark report` says why")
    return found


def _absent(cell: AnyCell) -> Iterator[str]:
    if not ran(cell):
        yield cell.verdict
    elif is_screened_out(cell):
        yield "its times, as it was screened out"
    for offer, check in checks_of(cell).items():
        if check.verdict == "failed":
            yield f"failed in {' and '.join(OFFERS[offer])}"
