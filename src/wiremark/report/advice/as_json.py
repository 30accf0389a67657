"""What `advise --json` prints. docs/advice.md describes every field."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import msgspec

from wiremark.report.advice.candidates import Candidate
from wiremark.report.advice.field import Rival
from wiremark.report.advice.pairs import Pair
from wiremark.report.advice.picks import Pick
from wiremark.report.advice.question import Question
from wiremark.report.advice.wording import sentences
from wiremark.report.origins import Origin


def advice_document(question: Question, picks: Sequence[Pick]) -> dict[str, Any]:
    bandwidth = question.bandwidth if math.isfinite(question.bandwidth) else None
    return {
        "question": asdict(question) | {"bandwidth": bandwidth},
        "picks": [entry for pick in picks for entry in _by_language(pick)],
    }


def _by_language(pick: Pick) -> list[dict[str, Any]]:
    """A pair is the pick of both its languages."""
    entry, (writer, reader) = _pick(pick), pick.question.languages
    if not writer:
        return [entry]
    ends = {reader: entry.get("reader"), writer: entry.get("writer")}
    return [
        entry | {"language": each, "codec": ends[each]} for each in dict.fromkeys([writer, reader])
    ]


def _pick(pick: Pick) -> dict[str, Any]:
    choice = pick.choice
    return {
        "dataset": pick.dataset,
        "language": pick.language,
        **(_origin(pick.origin) if pick.origin else {}),
        **(_named(choice) if choice else {"codec": None, "own_types": False, "partner": None}),
        "why": " ".join(sentences(pick)),
        "cost_ns": pick.cost_ns,
        "size": choice.size if choice else None,
        "ties": [rival.candidate.codec for rival in pick.ties],
        "rivals": list(map(_rival, pick.rivals)),
        "baseline": _rival(pick.baseline) if pick.baseline else None,
        "takeovers": [
            _named(each.candidate) | {"above" if each.above else "below": each.bandwidth}
            for each in pick.takeovers
        ],
        "passed_over": list(map(_named, pick.passed_over)),
        "left_out": [{"codec": codec, "why": why} for codec, why in pick.left_out],
        "warnings": list(map(asdict, pick.warnings)),
    }


def _origin(origin: Origin) -> dict[str, Any]:
    return {"run": origin.number, "machine": msgspec.to_builtins(origin.machine)}


def _named(candidate: Candidate) -> dict[str, Any]:
    named = {
        "codec": candidate.codec,
        "own_types": candidate.own_types,
        "partner": next((side.cell.codec for side in candidate.borrowed), None),
    }
    if isinstance(candidate, Pair):
        named |= {"writer": candidate.read.writer, "reader": candidate.read.reader}
    return named


def _rival(rival: Rival) -> dict[str, Any]:
    figures = {"ratio": rival.ratio, "ci": rival.ci, "standing": rival.standing}
    return _named(rival.candidate) | figures
