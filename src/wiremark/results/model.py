"""What results.json holds. Times are nanoseconds per record and sizes mean bytes per record.

Files of every earlier release must open, so a field added here has a default.
"""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from wiremark.results.claims import Claim, StudyInfo
from wiremark.results.compat import CorruptReads, CrossRead, Graph, Safety, SchemaChange
from wiremark.results.operations import OFFER_OF, Offer
from wiremark.results.symbols import with_numbered_symbols
from wiremark.results.terms import NO_COMPRESSION, Choice
from wiremark.results.verdicts import Difference as Difference
from wiremark.results.verdicts import JsonMatch
from wiremark.results.verdicts import Stage as Stage
from wiremark.results.verdicts import Verdict as Verdict

FORMAT = "wiremark-results/1"

Standing: TypeAlias = Literal["best", "tie", "unresolved", "slower"]
Interval: TypeAlias = tuple[float, float]
# Operations, and the nanoseconds that they took.
Slice: TypeAlias = tuple[int, int]
# A dataset and a language: the cells that are ranked together, so always measured together.
Unit: TypeAlias = tuple[str, str]


class Process(Struct, omit_defaults=True):
    """One operation in one fresh worker."""

    slices: list[Slice]
    warm_ns: int | None = None
    steady: bool | None = None
    # When a language was measured in groups: how much slower this group's floor ran.
    drift: float | None = None
    thread_slices: list[Slice] | None = None
    calls: list[int] | None = None
    # The reference workload's time, from slices that it took among these.
    reference_ns: float | None = None
    # Over all of `slices`.
    cpu_ns: int | None = None
    # Of a remote call: the provider's part of `cpu_ns`.
    provider_cpu_ns: int | None = None
    # Per operation.
    alloc_bytes: float | None = None
    # Of `calls`: what reading the clock costs, and the collections that fell inside them.
    clock_ns: float | None = None
    collections: int = 0
    # Where records of very different sizes were timed apart: the processes that this one is the
    # weighted mean of, in the order of the dataset's `strata`.
    strata: list["Process"] = []


class Estimate(Struct):
    ns: float
    # None when only one round finished.
    ci: Interval | None


class Calls(Struct, omit_defaults=True):
    count: int
    clock_ns: float
    min: int
    p20: int
    p50: int
    p80: int
    p99: int
    max: int
    collections_inside: int | None = None


class Throughput(Struct):
    threads: int
    holding: str
    per_second: float
    ci: Interval | None


class Operation(Struct, omit_defaults=True):
    ns: float
    ci: Interval | None
    processes: list[Process]
    # Against the best codec that kept the data, in the same dataset and language.
    ratio: float | None = None
    ratio_ci: Interval | None = None
    standing: Standing | None = None
    # Time in the second half of the slices over that in the first.
    trend: float | None = None
    # False if a warm-up never settled, or if the trend is more than noise.
    steady: bool | None = None
    alloc_bytes: float | None = None
    cpu_ns: float | None = None
    throughput: Throughput | None = None
    calls: Calls | None = None


class Check(Struct, omit_defaults=True):
    """How the operations of one offer gave the data back."""

    verdict: Verdict
    stage: Stage | None = None
    reason: str | None = None
    differences: list[Difference] = []


class Size(Struct):
    raw: float
    gzip: float
    zstd: float


class Compression(Struct, omit_defaults=True):
    method: str
    # Records compressed together.
    batch: int
    size: float
    compress: Estimate | None = None
    expand: Estimate | None = None
    # What those two are from: a pair per round, or None where it could not be timed.
    rounds: list[tuple[float, float] | None] = []


class Runtime(Struct):
    name: str
    collector: str
    flags: list[str]


class Machine(Struct):
    cpu: str
    cores: int
    memory_bytes: int
    system: str
    kernel: str
    architecture: str
    load: float
    # Cores' worth of other work, stolen time included, while the rounds ran.
    other_load: float | None = None
    # Names the reference workload and what ran it. Its times compare only where this is equal.
    reference: str | None = None


class Cell(Struct, kw_only=True):
    dataset: str
    records: int = 0
    codec: str
    language: str
    floor: bool = False
    wire_format: str
    version: str | None = None
    # The version of the compiler or interpreter.
    toolchain: str | None = None
    # Changes with the codec's file, its dependencies and --toolchain, but not with the machine.
    source: str | None = None
    # Changes with those, the toolchain's version and the generated code.
    build: str | None = None
    # For a library that goes one way: the codec that went the other, to check it.
    partner: str | None = None
    # From the codec's header: the reason for each mark that applies.
    unsafe: str | None = None
    unmaintained: str | None = None
    fixed_schema: str | None = None
    # Whether it is what most people use for its format in its language.
    usual: bool = False
    verdict: Verdict
    stage: Stage | None = None
    reason: str | None = None
    notes: list[str] = []
    differences: list[Difference] = []
    checks: dict[Offer, Check] = {}
    # Set if the codec failed under --threads, which cost it only its throughput.
    thread_check: Check | None = None
    # For a JSON codec on a JSON sample: how its output compares, and the first path that differs.
    json_match: JsonMatch | None = None
    json_path: str | None = None
    size: Size | None = None
    ops: dict[str, Operation] = {}
    # In a `choose`, one short round showed that it cannot win. It then has no `ops`, and
    # `screening` has that round's rough times, whose `drift` is against the later rounds.
    screened_out: bool = False
    screening: dict[str, Operation] = {}
    compression: list[Compression] = []
    # In a producer's batches, with their framing. `batch` is the mean number of records.
    kafka: list[Compression] = []
    cold_start: Estimate | None = None
    # What `cold_start` is from, one per round.
    cold_ns: list[int] = []
    peak_memory_bytes: int | None = None
    runtime: Runtime | None = None
    # Relative to the results file.
    log: str | None = None
    # In merged results: where it was measured, and its place in `Results.runs`.
    machine: Machine | None = None
    run: int | None = None

    @property
    def unit(self) -> Unit:
        return self.dataset, self.language

    @property
    def kept_data(self) -> bool:
        return self.verdict in ("exact", "equivalent")

    @property
    def is_timed(self) -> bool:
        return bool(self.ops)

    @property
    def ran(self) -> bool:
        return self.kept_data or self.verdict == "lossy"

    @property
    def contends(self) -> bool:
        """Whether it can be named the best."""
        return self.kept_data and not self.floor

    @property
    def compressing(self) -> list[Compression]:
        return [each for each in self.compression + self.kafka if each.method != NO_COMPRESSION]

    def total_ns(self, operations: Sequence[str]) -> float:
        """Infinite if it lacks one of them."""
        return sum(self.ops[name].ns if name in self.ops else math.inf for name in operations)

    def contends_in(self, operation: str) -> bool:
        check = self.checks.get(OFFER_OF[operation]) if operation in OFFER_OF else None
        return self.contends and (check is None or check.verdict in ("exact", "equivalent"))


class RpcCell(Struct, kw_only=True):
    """One serialization on one dataset, inside Dubbo. Times and sizes are of one call."""

    dataset: str
    dubbo: str
    serialization: str
    verdict: Verdict
    ns: float | None = None
    ci: Interval | None = None
    # What the consumer receives and sends, with Dubbo's headers.
    bytes_per_call: float | None = None
    sent_bytes_per_call: float | None = None
    dubbo_version: str
    version: str | None = None
    records: int = 0
    stage: Stage | None = None
    reason: str | None = None
    notes: list[str] = []
    differences: list[Difference] = []
    p50_ns: int | None = None
    p99_ns: int | None = None
    consumer_cpu_ns: float | None = None
    provider_cpu_ns: float | None = None
    # What `ns` and `ci` are from, with its standing and its throughput.
    call: Operation | None = None
    # A call with no argument and no result, between the same two JVMs.
    empty: Operation | None = None
    empty_bytes_per_call: float | None = None
    # For one serialization of a run: a second connection against the first.
    twin: Operation | None = None
    runtime: Runtime | None = None
    log: str | None = None
    # As in `Cell`.
    machine: Machine | None = None
    run: int | None = None

    @property
    def codec(self) -> str:
        return f"dubbo-{self.dubbo}/{self.serialization}"

    @property
    def unit(self) -> Unit:
        return self.dataset, f"dubbo-{self.dubbo}"

    @property
    def is_timed(self) -> bool:
        return self.call is not None

    @property
    def kept_data(self) -> bool:
        return self.verdict in ("exact", "equivalent")


class DataNote(Struct):
    path: str
    text: str


class StratumInfo(Struct):
    timed_records: int
    # Of the sample's records.
    share: float
    # What its times are multiplied by: its share, corrected for the size of the timed records.
    weight: float


class DatasetInfo(Struct):
    name: str
    files: list[str]
    total_records: int
    records: int
    timed_records: int
    synthetic: bool
    sample_size: float | None
    notes: list[DataNote]
    schema: dict[str, Any]
    # Of the schema and the verified records. Left out by --redact.
    digest: str | None = None
    # Empty unless times are weighted.
    strata: list[StratumInfo] = []
    # The format that the data is in today, as far as its files tell.
    wire_format: str = "json"

    def has_schema_of(self, other: "DatasetInfo") -> bool:
        """Without a digest, either may have been redacted, and then names cannot be compared."""
        own, theirs = map(with_numbered_symbols, (self.schema, other.schema))
        if self.digest and other.digest:
            return own == theirs
        return bool(_nameless(own) == _nameless(theirs))


def _nameless(node: Any, key: str = "") -> Any:
    if key in ("$ref", "required", "keys", "needed"):
        return isinstance(node, list) and len(node)
    if key in ("properties", "$defs"):
        return [_nameless(each) for each in node.values()]
    if isinstance(node, dict):
        return {name: _nameless(each, name) for name, each in node.items()}
    return [_nameless(each) for each in node] if isinstance(node, list) else node


class SelfComparison(Struct):
    """One codec timed against a second worker of itself: the noise of the run."""

    dataset: str
    codec: str
    ops: dict[str, Operation]


class Run(Struct):
    """One of the runs that were merged."""

    wiremark: str
    started: str
    machine: Machine
    self_comparison: SelfComparison | None = None
    # Its own, without `planned`.
    settings: "Settings | None" = None
    # False if it was interrupted.
    complete: bool = True
    # Whether its release did not yet record the marks of its libraries.
    predates_cautions: bool = False


class Settings(Struct):
    command: str
    seed: int
    redacted: bool = False
    select: str | None = None
    # Files and folders by name, not by path.
    schema: str | None = None
    type: str | None = None
    codec_paths: list[str] = []
    effort: str | None = None
    ops: list[str] = []
    rounds: int = 0
    slices: int = 0
    slice_ns: int = 0
    threads: int | None = None
    calls: int | None = None
    collect_between: bool = False
    # As in force: left unset if the system refused.
    pin: list[int] | None = None
    priority: bool = False
    # Of `compat`: its parts, and the old schema's file name.
    parts: list[str] = []
    against: str | None = None
    # Of `rpc`: whether each serialization was timed in JVMs of its own.
    isolate: bool = False
    # The project file that named the data. `select`, `schema` and `type` are then left to it.
    project: str | None = None
    # As --toolchain took them.
    toolchains: list[str] = []
    # K and N of --shard.
    shard: tuple[int, int] | None = None
    # Of a shard, or of a merge of shards: every unit of the whole run, to tell what is missing.
    planned: list[Unit] = []
    # Whether the sample's values were let in. Before this setting they were, unless `redacted`.
    keep_values: bool | None = None
    # How the sample was read, where the user said so.
    encoding: str | None = None
    header: bool | None = None
    infer: str | None = None
    # The names of the folders of -I.
    include: list[str] = []
    bytes_as: str | None = None
    # The languages and codec ids that the user asked for by name. None if that was not recorded.
    named: list[str] | None = None
    # The languages that were chosen, but left out for lack of a toolchain.
    skipped: list[str] = []
    # The codecs that were chosen, but left out as their registry could not be reached.
    out_of_reach: list[str] = []
    # How many libraries each of the chosen languages had to choose from.
    available: dict[str, int] = {}
    # Of `choose`.
    choice: Choice | None = None
    # Two runs that have the same one took their slices in turn, so their rounds are pairs.
    schedule: str | None = None


class Results(Struct, kw_only=True):
    format: str = FORMAT
    wiremark: str
    started: str
    machine: Machine
    settings: Settings
    # False when the run was interrupted.
    complete: bool = False
    datasets: list[DatasetInfo] = []
    cells: list[Cell] = []
    self_comparison: SelfComparison | None = None
    reads: list[CrossRead] = []
    changes: list[SchemaChange] = []
    safety: Safety | None = None
    graphs: list[Graph] = []
    corrupt: list[CorruptReads] = []
    rpc: list[RpcCell] = []
    study: StudyInfo | None = None
    claims: list[Claim] = []
    # Empty unless merged. `machine`, `started` and `self_comparison` are then the first one's.
    runs: list[Run] = []

    def machine_of(self, cell: Cell | RpcCell) -> Machine:
        return cell.machine or self.machine
