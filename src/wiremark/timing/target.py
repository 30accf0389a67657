"""What the scheduler can time: a codec, a serialization inside Dubbo, or the like."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeAlias

from wiremark.results.model import Process
from wiremark.workers.process import WorkerError
from wiremark.workers.strata import Stratum

# Steps that are spread evenly among those of the other runners.
Turns: TypeAlias = Sequence[Callable[[], None]]


class Reading(NamedTuple):
    ns: int
    # The CPU time of the runtime's JIT compilers so far.
    jit_ns: int = 0


@dataclass
class Sample:
    """The raw figures of one target in one round."""

    operations: dict[str, Process] = field(default_factory=dict)
    cold_ns: int = 0
    peak_memory_bytes: int = 0
    # For each way to compress: the nanoseconds per record to compress and to expand.
    compression: list[tuple[float, float]] = field(default_factory=list)


Samples: TypeAlias = dict["Target", list[Sample]]


@dataclass(frozen=True)
class Group:
    """The runners that are alive together, in one round and on one stratum."""

    round: int
    stratum: int
    # Closed when the group ends.
    resources: ExitStack
    # For runners that share something, such as a server.
    shared: dict[object, Any] = field(default_factory=dict)


class Runner(Protocol):
    """A target's fresh processes. Any method may raise WorkerError."""

    # By operation: how many records make one pass.
    records: Mapping[str, int]
    # The least and the most that a warm-up may take.
    warm_ns: tuple[float, float]

    def prepare(self, sample: Sample) -> Iterator[None]:
        """Get ready to be warmed. At each yield the others go on, so that all can wait for their
        compilers at once."""

    def run(self, operation: str, count: int) -> Reading:
        """For the warm-up."""

    def side_work(self) -> Sequence[Turns]:
        """Slices of what wiremark itself times for it. They are taken even if it then fails."""

    def take_slice(self, operation: str, count: int) -> Process:
        """The figures of that one slice."""

    def follow_up(self, sample: Sample) -> Iterator[Sequence[Turns]]:
        """Add further figures. What all the runners yield at one step is interleaved."""

    def fail(self, error: WorkerError) -> None:
        """Take from the target's `strata` the operations that this costs it."""


class Target(Protocol):
    # Targets of one family are ranked together, so they run together if memory allows.
    @property
    def family(self) -> str: ...

    # If its family must be split, an anchor runs in every group, to show their drift.
    @property
    def is_anchor(self) -> bool: ...

    @property
    def memory_bytes(self) -> int: ...

    # A guess at its start and warm-up, for the time left.
    @property
    def start_seconds(self) -> float: ...

    # Of the effort's slices.
    @property
    def share_of_slices(self) -> float: ...

    # By operation, for those that can still be timed.
    @property
    def strata(self) -> Mapping[str, Sequence[Stratum]]: ...

    def start(self, group: Group) -> Runner: ...
