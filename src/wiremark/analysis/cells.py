"""What a codec's cell and a Dubbo call's cell have in common."""

from collections.abc import Mapping
from typing import TypeAlias, get_args

from wiremark.results.model import Cell, Check, Operation, RpcCell, Verdict
from wiremark.results.operations import Offer

AnyCell: TypeAlias = Cell | RpcCell

# The one operation of a Dubbo cell.
CALL = "call"


def ran(cell: AnyCell) -> bool:
    return cell.kept_data or cell.verdict == "lossy"


def is_floor(cell: AnyCell) -> bool:
    return isinstance(cell, Cell) and cell.floor


def is_screened_out(cell: AnyCell) -> bool:
    return isinstance(cell, Cell) and cell.screened_out


def is_ranked(cell: AnyCell, operation: str) -> bool:
    return cell.contends_in(operation) if isinstance(cell, Cell) else cell.kept_data


def wire_format_of(cell: AnyCell) -> str:
    return cell.wire_format if isinstance(cell, Cell) else cell.serialization


def operations_of(cell: AnyCell) -> Mapping[str, Operation]:
    if isinstance(cell, Cell):
        return cell.ops
    return {CALL: cell.call} if cell.call else {}


def shown_operations(cell: AnyCell) -> Mapping[str, Operation]:
    """With the rough times of one that was screened out, which must be marked as such."""
    return cell.screening if isinstance(cell, Cell) and cell.screened_out else operations_of(cell)


def size_of(cell: AnyCell) -> float | None:
    """Bytes per record, or the bytes that a Dubbo consumer receives per call."""
    if isinstance(cell, RpcCell):
        return cell.bytes_per_call
    return cell.size.raw if cell.size else None


def bytes_both_ways(cell: RpcCell) -> float:
    return (cell.bytes_per_call or 0) + (cell.sent_bytes_per_call or 0)


def checks_of(cell: AnyCell) -> Mapping[Offer, Check]:
    return cell.checks if isinstance(cell, Cell) else {}


def worse_checks(cell: AnyCell) -> dict[Offer, Check]:
    """The checks of the offers whose verdict is worse than the cell's."""
    rank = get_args(Verdict).index
    checks = checks_of(cell).items()
    return {offer: check for offer, check in checks if rank(check.verdict) > rank(cell.verdict)}
