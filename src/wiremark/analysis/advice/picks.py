"""The pick for each dataset and language, with everything that is said about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wiremark.analysis.advice.candidates import Candidate
from wiremark.analysis.advice.combinations import combination_name
from wiremark.analysis.advice.question import Question
from wiremark.analysis.advice.risks import RiskWarning, risk_warnings
from wiremark.analysis.advice.shared_format import SharedFormatCandidates
from wiremark.analysis.advice.unit_candidates import INTERRUPTED, Rival, UnitCandidates
from wiremark.analysis.origins import Origin, common_origin
from wiremark.analysis.stats.break_even import Span, lower_envelope
from wiremark.results.codec_ids import without_toolchain
from wiremark.results.model import Cell, Results, Unit
from wiremark.results.operations import OFFERS, PLAIN_PAIR

# No network is outside these, so nor is a takeover worth naming.
_SLOWEST, _FASTEST = 1e3, 1e12


@dataclass(frozen=True)
class Takeover:
    """A candidate that becomes the cheapest beyond some bandwidth."""

    candidate: Candidate
    bandwidth: float
    # Whether it is the cheapest above that bandwidth, or below.
    above: bool


@dataclass(frozen=True)
class OwnTypes:
    """How the pick changes for code that uses a library's own types directly."""

    # The pick then, if it surely beats this one, and this one's cost over its.
    winner: Candidate | None = None
    ratio: float | None = None
    # Otherwise, those that were behind and draw level, or edge ahead.
    level: tuple[Candidate, ...] = ()


@dataclass(frozen=True)
class Disallowed:
    """A candidate that only --allow would let in."""

    candidate: Candidate
    cost_ns: float
    is_baseline: bool
    # How it compares with the pick, if there is one.
    rival: Rival | None = None
    # Negative if it costs more than the pick.
    saves_ns: float | None = None


@dataclass(frozen=True)
class Pick:
    """The advice for one unit, or for writers and readers on one dataset."""

    dataset: str
    language: str
    question: Question
    # In merged results, the run that its times are from.
    origin: Origin | None = None
    # None when there is none, and `obstacle` says why.
    choice: Candidate | None = None
    obstacle: str | None = None
    # The others that could have been picked, the cheapest first.
    rivals: tuple[Rival, ...] = ()
    baseline: Rival | None = None
    # Who is cheapest at each bandwidth, however narrowly.
    envelope: tuple[Span, ...] = ()
    # The nearest in each direction that comes to beat the choice by more than a tie or noise.
    takeovers: tuple[Takeover, ...] = ()
    # Faster or cheaper than the choice, but they changed the data.
    passed_over: tuple[Candidate, ...] = ()
    # The cheapest first.
    disallowed: tuple[Disallowed, ...] = ()
    # None if they are part of the question, or were not timed.
    own_types: OwnTypes | None = None
    # Codecs that would have been compared, each with why it could not be.
    left_out: tuple[tuple[str, str], ...] = ()
    # How many libraries of its languages were tried, and how many there are, if that is known.
    seen: tuple[int, int] | None = None

    @property
    def cost_ns(self) -> float | None:
        return self.choice.line.at(self.question.bandwidth) if self.choice else None

    @property
    def ties(self) -> list[Rival]:
        return [rival for rival in self.rivals if rival.standing == "tie"]

    @property
    def unresolved(self) -> list[Rival]:
        return [rival for rival in self.rivals if rival.standing == "unresolved"]

    @property
    def warnings(self) -> list[RiskWarning]:
        """The risks of every codec that the advice might lead someone to use, or to keep."""
        own = self.own_types or OwnTypes()
        rivals = [*self.ties, *self.unresolved, *filter(None, [self.baseline])]
        named = [
            self.choice,
            *(each.candidate for each in rivals),
            *(each.candidate for each in self.takeovers),
            own.winner,
            *own.level,
        ]
        return list(dict.fromkeys(risk_warnings(c for way in named if way for c in way.libraries)))

    @property
    def alternative(self) -> Rival | None:
        """If the choice comes with a warning, the cheapest that comes with none."""
        if not self.choice or not risk_warnings(self.choice.libraries):
            return None
        return next((r for r in self.rivals if not risk_warnings(r.candidate.libraries)), None)


def advise(results: Results, question: Question) -> list[Pick]:
    together = combination_name(question.writers, question.readers)
    units: dict[Unit, list[Cell]] = {}
    for cell in results.cells:
        if not question.writers:
            units.setdefault(cell.unit, []).append(cell)
        elif cell.language in question.languages:
            units.setdefault((cell.dataset, together), []).append(cell)
    kind = SharedFormatCandidates if question.writers else UnitCandidates
    lack = missing_times(results, question)
    return [
        _pick(
            Pick(*place, question, common_origin(results, cells)),
            kind(results, cells, question),
            lack,
        )
        for place, cells in units.items()
    ]


def picked_codecs(picks: Sequence[Pick], dataset: str) -> set[str]:
    chosen = (pick.choice for pick in picks if pick.dataset == dataset and pick.choice)
    return {cell.codec for choice in chosen for cell in choice.named}


def missing_times(results: Results, question: Question) -> str | None:
    """Why the run as a whole cannot answer the question, and what would."""
    timed = set(results.settings.ops)
    if results.rpc and not results.cells:
        return "these results are from `wiremark rpc`; `wiremark report` gives their break-even"
    if not timed:
        command = f"`wiremark {results.settings.command}`"
        more = ", and give these as --compat" if results.settings.command == "compat" else ""
        return f"these results are from {command}, which times nothing; use `wiremark run`{more}"
    needed = 2 if question.reads else 1
    pair = OFFERS["own"] if question.own_types else PLAIN_PAIR
    if lacked := " or ".join(name for name in pair[:needed] if name not in timed):
        return f"the run did not time {lacked}; use `wiremark run` without --ops"
    if not results.complete and not any(cell.ops for cell in results.cells):
        return INTERRUPTED
    if not results.cells:
        return "these results hold no codec; `wiremark merge` joins a shard with the others"
    return None


def _pick(pick: Pick, unit: UnitCandidates, lack: str | None) -> Pick:
    question = pick.question
    has_sound = any(cell.contends for cell in unit.cells)
    if obstacle := (lack if has_sound else None) or unit.obstacle():
        return replace(pick, obstacle=obstacle, disallowed=() if lack else _disallowed(unit))
    choice = unit.contenders[0]
    rivals = unit.against(choice, question.bandwidth)
    envelope = lower_envelope({each.codec: each.line for each in unit.contenders})
    return replace(
        pick,
        choice=choice,
        rivals=tuple(rivals.values()),
        baseline=_baseline(unit, rivals),
        envelope=tuple(envelope),
        takeovers=tuple(_takeovers(unit, envelope)),
        passed_over=_passed_over(unit),
        disallowed=_disallowed(unit),
        own_types=_own_types(unit, rivals),
        left_out=tuple(unit.left_out()),
        seen=libraries_seen(unit.results, unit.cells),
    )


def libraries_seen(results: Results, cells: Sequence[Cell]) -> tuple[int, int] | None:
    tried = {without_toolchain(c.codec).partition("@")[0] for c in cells if not c.floor}
    total = sum(results.settings.available.get(each, 0) for each in {c.language for c in cells})
    return (len(tried), total) if total else None


def _baseline(unit: UnitCandidates, rivals: dict[str, Rival]) -> Rival | None:
    choice, question = unit.contenders[0], unit.question
    codec = next((each for each in unit.baselines if each in unit.ways), None)
    if codec is None or codec in rivals:
        return rivals.get(codec or "")
    if codec == choice.codec:
        return Rival(choice, 1, None, "best")
    return unit.against(choice, question.bandwidth, [unit.best_way(codec)])[codec]


def _takeovers(unit: UnitCandidates, envelope: Sequence[Span]) -> Iterator[Takeover]:
    choice, asked = unit.contenders[0], unit.question.bandwidth
    by_codec = {each.codec: each for each in unit.contenders}
    below = [(span.name, span.high, span.low) for span in reversed(envelope) if span.high <= asked]
    above = [(span.name, span.low, span.high) for span in envelope if span.low >= asked]
    for outwards in (below, above):
        for codec, near, far in outwards:
            if codec == choice.codec or not _SLOWEST <= near <= _FASTEST:
                continue
            # Its lead over the choice is greatest at the far end of its span.
            rivals = unit.against(by_codec[codec], min(max(far, _SLOWEST), _FASTEST))
            if rivals[choice.codec].standing == "slower":
                yield Takeover(by_codec[codec], near, above=far > near)
                break


def _passed_over(unit: UnitCandidates) -> tuple[Candidate, ...]:
    choice = unit.contenders[0]

    def tempts(way: Candidate) -> bool:
        ahead = way.line.work_ns < choice.line.work_ns or unit.cost_of(way) < unit.cost_of(choice)
        return ahead and unit.meets_terms(way) and not way.kept_data

    first = (next(filter(tempts, ways), None) for ways in unit.ways.values())
    return tuple(sorted(filter(None, first), key=unit.cost_of))


def _disallowed(unit: UnitCandidates) -> tuple[Disallowed, ...]:
    found = [
        Disallowed(way, unit.cost_of(way), way.codec in unit.baselines) for way in unit.disallowed
    ]
    if not (found and unit.contenders):
        return tuple(found)
    choice = unit.contenders[0]
    cost = unit.cost_of(choice)
    rivals = unit.against(choice, unit.question.bandwidth, unit.disallowed)
    return tuple(
        replace(each, rival=rivals[each.candidate.codec], saves_ns=cost - each.cost_ns)
        for each in found
    )


def _own_types(plain: UnitCandidates, rivals: dict[str, Rival]) -> OwnTypes | None:
    if plain.question.own_types:
        return None
    unit = plain.asking(replace(plain.question, own_types=True))
    ways = (way for each in unit.ways.values() for way in each)
    if not any(way.own_types and way.kept_data and unit.is_allowed(way) for way in ways):
        return None
    best = unit.contenders[0]
    then = unit.against(best, unit.question.bandwidth)
    behind = {codec for codec, rival in then.items() if rival.standing == "slower"}
    if (choice := plain.contenders[0].codec) in behind:
        return OwnTypes(best, then[choice].ratio)
    were_behind = {codec for codec, rival in rivals.items() if rival.standing == "slower"}
    caught_up = (were_behind | {best.codec}) - behind - {choice}
    return OwnTypes(level=tuple(c for c in unit.contenders if c.own_types and c.codec in caught_up))
