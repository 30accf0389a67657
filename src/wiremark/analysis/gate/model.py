"""The outcome of comparing two runs. `compare --json` prints it as it is, so fields only grow."""

from typing import Literal, TypeAlias

from msgspec import Struct

from wiremark.analysis.gate.thresholds import Thresholds
from wiremark.results.model import Interval

Kind: TypeAlias = Literal["time", "size", "verdict", "claim"]
Status: TypeAlias = Literal["worse", "better", "same", "unresolved", "not-judged"]
Cause: TypeAlias = Literal[
    "incomplete", "skipped", "broken", "ambiguous", "unlike-runs", "untimed", "noise", "data"
]

MORE_EFFORT = "run both again with more --effort, or on a quieter machine"


class Change(Struct, kw_only=True):
    """One figure or verdict that both runs have."""

    kind: Kind
    dataset: str | None
    codec: str | None
    # An operation, an offer, a probe of `compat` or a claim; None for the codec as a whole.
    what: str | None = None
    old: float | str
    new: float | str
    # New over old; for a time, without the machine's drift.
    ratio: float | None = None
    ci: Interval | None = None
    status: Status
    # Why it is not judged, or what is wrong now.
    reason: str | None = None
    threshold: float | None = None
    fails: bool = False


class Unmatched(Struct):
    """A dataset, codec or operation that only one of the runs has."""

    dataset: str | None
    codec: str | None = None
    what: str | None = None


class Upgrade(Struct, frozen=True):
    """Another release of a library or a toolchain, be it later or earlier."""

    kind: Literal["library", "toolchain"]
    # A codec or a language.
    name: str
    old: str
    new: str


class Drift(Struct):
    """How the times of one dataset in one language were compared."""

    dataset: str
    language: str
    # The reference workload's time, new over old; None if times were not corrected by it.
    ratio: float | None
    # Why its times are not judged, if they are not.
    obstacles: list[str]
    # Whether both runs took their slices in one schedule. The ratio is then 1.
    interleaved: bool = False


class Unjudged(Struct):
    """Something in which a regression would go unseen."""

    kind: Cause
    # With what to do about it.
    reason: str


class Comparison(Struct, kw_only=True):
    format: str = "wiremark-comparison/1"
    failed: bool = False
    # None if no gate was asked for.
    thresholds: Thresholds | None
    # Why the gate fails, other than for a change.
    faults: list[str] = []
    # Each reason is also among the faults, or among the warnings if it does not fail the gate.
    unjudged: list[Unjudged] = []
    warnings: list[str] = []
    notes: list[str] = []
    drifts: list[Drift] = []
    upgrades: list[Upgrade] = []
    changes: list[Change] = []
    only_old: list[Unmatched] = []
    only_new: list[Unmatched] = []


def label(item: Change | Unmatched) -> str:
    name = " ".join(filter(None, (item.codec, item.what)))
    if not name:
        return f"the dataset {item.dataset}"
    return f"{name} on {item.dataset}" if item.dataset else name
