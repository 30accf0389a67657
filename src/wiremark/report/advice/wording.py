"""A pick in plain sentences. They hold users' text as it is, for the caller to escape."""

from collections.abc import Iterator, Sequence

from wiremark.report.advice.bandwidth import bandwidth_text
from wiremark.report.advice.candidates import Candidate
from wiremark.report.advice.field import Rival
from wiremark.report.advice.picks import Pick
from wiremark.report.advice.question import Question
from wiremark.report.units import duration, size_text, times
from wiremark.results.operations import direction

_NAMED = 5


def terms(question: Question) -> str:
    """What a cost is made of."""
    reads = "" if question.reads == 1 else f"{question.reads:g} × "
    moves = "" if question.transfers == 1 else f"{question.transfers:g} × "
    parts = ["encode", *[f"{reads}decode"] * bool(question.reads)]
    if question.compression:
        parts.append(f"{question.compression} {'in batches' if question.batched else 'on each'}")
    parts.append(f"{moves}transfer at {bandwidth_text(question.bandwidth)}")
    within = f" Only codecs that write {question.wire_format} count." * bool(question.wire_format)
    own = " A library's own types are used where they are faster." * question.own_types
    pairs = " Only pairs that were seen to work count." * bool(question.writer)
    lasting = " A codec must have survived an added and a removed field." * question.evolution
    return f"Cost a record is {' + '.join(parts)}.{within}{own}{pairs}{lasting}"


def sentences(pick: Pick) -> list[str]:
    """The whole answer. The first sentence names the pick."""
    if not (choice := pick.choice):
        return [f"No pick: {pick.obstacle}."]
    return [
        f"{_headline(pick, choice)}: {_breakdown(choice, pick.question)}.",
        *_company(pick),
        *_lead(pick),
        *_baseline(pick, choice),
        *(_takeovers(pick) or _no_takeover(pick)),
        *_own_types(pick, choice),
        *_passed_over(pick),
        *_left_out(pick),
        *_remarks(choice),
        *_warnings(pick),
    ]


def short_form(pick: Pick) -> str:
    if not (choice := pick.choice):
        return sentences(pick)[0]
    said = [f"{_headline(pick, choice)}.", *_company(pick), *_takeovers(pick)]
    said += [*_own_types(pick, choice), *_passed_over(pick), *_left_out(pick), *_warnings(pick)]
    return " ".join(said)


def name_of(candidate: Candidate) -> str:
    borrowed = (f"{side.cell.codec} to {direction(side.operation)}" for side in candidate.borrowed)
    helps = [*["its own types"] * candidate.own_types, *borrowed]
    return candidate.codec + (f" (with {' and '.join(helps)})" if helps else "")


def _listed(names: Sequence[str], last: str = "and") -> str:
    if len(names) > _NAMED + 1:
        names = [*names[:_NAMED], f"{len(names) - _NAMED} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if names[1:] else names[0]


def _headline(pick: Pick, choice: Candidate) -> str:
    at = bandwidth_text(pick.question.bandwidth)
    return f"Pick {name_of(choice)}. At {at} it costs {duration(pick.cost_ns)} a record"


def _breakdown(choice: Candidate, question: Question) -> str:
    parts = [f"{duration(side.ns)} to {direction(side.operation)}" for side in choice.sides]
    if question.reads not in (0, 1):
        parts[-1] = f"{duration(choice.sides[-1].ns)} for {question.reads:g} decodes"
    if question.compression:
        parts.append(f"{duration(choice.compression_ns)} for {question.compression}")
    moved = size_text(choice.size) + f" {question.transfers:g} times" * (question.transfers > 1)
    transfer = choice.line.transfer_ns(question.bandwidth)
    return _listed([*parts, f"{duration(transfer) if transfer else 'nothing'} to move {moved}"])


def _ratio(rival: Rival) -> str:
    if not rival.ci:
        return f"{times(rival.ratio)} as much (one round gives no interval)"
    return f"{times(rival.ratio)} as much (95% interval {' to '.join(map(times, rival.ci))})"


def _company(pick: Pick) -> Iterator[str]:
    if ties := [name_of(rival.candidate) for rival in pick.ties]:
        yield f"It is tied with {_listed(ties)}."
    if unsure := [f"{name_of(r.candidate)} ({times(r.ratio)})" for r in pick.unresolved]:
        yield f"Its lead over {_listed(unsure)} may be noise."


def _lead(pick: Pick) -> Iterator[str]:
    if not pick.rivals:
        yield "No other codec could be picked."
    elif (second := pick.rivals[0]).standing == "slower" and second is not pick.baseline:
        yield f"Next is {name_of(second.candidate)}, which costs {_ratio(second)}."


def _baseline(pick: Pick, choice: Candidate) -> Iterator[str]:
    if not (baseline := pick.baseline):
        return
    if baseline.candidate is choice:
        yield "The pick is your baseline, so there is nothing to gain."
        return
    said = f"Your baseline, {name_of(baseline.candidate)}, costs {_ratio(baseline)}"
    if baseline.standing == "slower":
        saved = duration((baseline.ratio - 1) * choice.line.at(pick.question.bandwidth))
        yield f"{said}: switching saves {saved} a record, or {_percent(1 - 1 / baseline.ratio)}."
    elif baseline.standing == "best":
        yield f"{said}, so switching gains no speed."
    else:
        yield f"{said}: {'a tie' if baseline.standing == 'tie' else 'that gap may be noise'}."
    if not baseline.candidate.kept_data:
        yield f"The baseline changed the data{_where(baseline.candidate)}."


def _percent(share: float) -> str:
    return "over 99%" if share > 0.99 else f"{share:.0%}"


def _takeovers(pick: Pick) -> list[str]:
    return [
        f"{'Above' if each.above else 'Below'} about {bandwidth_text(each.bandwidth, 2)}, "
        f"{name_of(each.candidate)} takes over."
        for each in pick.takeovers
    ]


def _no_takeover(pick: Pick) -> list[str]:
    return ["No other codec is clearly cheaper at any bandwidth."] if pick.rivals else []


def _own_types(pick: Pick, choice: Candidate) -> Iterator[str]:
    if not (own := pick.own_types):
        return
    if own.winner and own.ratio:
        gap = f"{choice.codec} costs {times(own.ratio)} as much"
        yield f"If you hold its own types, pick {own.winner.codec}: {gap}."
    elif own.level:
        level = _listed([each.codec for each in own.level], "or")
        yield f"If you hold its own types, {level} may do as well or better."
    else:
        yield "Holding a library's own types would not change the pick."


def _where(candidate: Candidate) -> str:
    return f" at {candidate.differences[0].path}" if candidate.differences else ""


def _passed_over(pick: Pick) -> Iterator[str]:
    if names := [name_of(each) + _where(each) for each in pick.passed_over]:
        yield f"Faster or cheaper, but passed over for changing the data: {_listed(names)}."


def _left_out(pick: Pick) -> Iterator[str]:
    for reason in dict.fromkeys(why for _, why in pick.left_out):
        codecs = [codec for codec, why in pick.left_out if why == reason]
        yield f"Left out {'each of ' * (len(codecs) > 1)}{_listed(codecs)}: {reason}."


def _remarks(choice: Candidate) -> Iterator[str]:
    cell = choice.cell
    if choice.differences:
        where = choice.differences[0].path
        yield f"What it gives back is equivalent, not exact: the first difference is at {where}."
    for note in cell.notes:
        yield f"Note on {cell.codec}: {note}."


def _warnings(pick: Pick) -> Iterator[str]:
    for caution in pick.warnings:
        yield f"Warning: {caution.codec} {caution.text}."
    if other := pick.alternative:
        name = name_of(other.candidate)
        yield f"The cheapest with no such warning is {name}, at {times(other.ratio)} the cost."
