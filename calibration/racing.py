"""How much time `choose` saves over `run`, and whether its plan is any the worse for it."""

import json
import math
import secrets
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from calibration.trial import EVENTS_FILE, ORDERS_FILE, TRIALS, Figure, command, count_figure, say
from wiremark.analysis.plans import Decision, Setup, decisions
from wiremark.analysis.plans.search import Search
from wiremark.experiments.choice.candidates import candidates_for
from wiremark.request.inputs import Inputs
from wiremark.request.request import Request
from wiremark.request.terms import checked, question_about
from wiremark.results.files import read_results
from wiremark.results.model import Results
from wiremark.results.terms import Terms

_SYSTEM_TERMS = Terms(writers=("java",), readers=("go", "python"), transport="kafka")
_SYSTEM = [word for flag in _SYSTEM_TERMS.flags().items() for word in flag]


class _Trial(NamedTuple):
    data: Sequence[object]
    system: Sequence[str]


_JAVA = "java/jackson,java/gson,java/dsl-json,java/fastjson2,java/protobuf"
_JSON = "go/goccy-json,go/easyjson,go/segmentio-json,go/sonic,python/*json,python/pydantic"
# A thorough run of every candidate in three languages would take half an hour for each dataset.
_TRIALS = {
    "events": _Trial([EVENTS_FILE], ["--lang", "java", "--codec", _JAVA]),
    "orders": _Trial([ORDERS_FILE], ["--writer", "python", "--reader", "go", "--codec", _JSON]),
    "rpc-posts": _Trial(["--shape", "rpc-posts"], ["--lang", "python"]),
}
_ALLOWED = 0.05
# What `advise` might be asked afterwards.
_OTHER_TERMS = [
    Terms(bandwidth=speed, batched=batched, reads=reads)
    for speed, batched, reads in product(("10Mbit", "1Gbit", "100Gbit"), (False, True), (0, 1, 10))
]


def of_the_wait(folder: Path) -> Iterator[Figure]:
    chosen, ran = folder / "wait-chosen", folder / "wait-ran"
    with_builds = _on_a_new_schema(folder)
    yield Figure(
        "`choose` for Java, Go and Python on a new schema, with its builds",
        f"{with_builds:.0f} s",
        "about 180 s",
        with_builds <= 1.1 * 180,
    )
    sample = folder / "new.jsonl"
    choice = command("choose", sample, *_SYSTEM, "-o", chosen)
    results = read_results(chosen)
    run = command("run", sample, "--codec", _candidates(results), "-o", ran)
    libraries = [cell for cell in results.cells if not cell.floor]
    finalists = sum(cell.is_timed for cell in libraries)
    share = choice.seconds / run.seconds
    yield Figure(
        f"`choose` against `run`, on {len(libraries)} codecs with {finalists} finalists",
        f"{choice.seconds:.0f} s against {run.seconds:.0f} s, or {share:.2f}",
        "at most 1/3",
        share <= 1 / 3,
    )
    early = next(at for at, line in choice.lines if line.startswith("provisional answer"))
    share = early / choice.seconds
    yield Figure("the provisional answer", f"at {early:.0f} s, or {share:.2f}", "1/2", share <= 0.5)
    excess = _excess(results, read_results(ran), Terms())
    yield Figure("that plan's cost in that run, over the run's cheapest", f"{excess:+.1%}")


def _on_a_new_schema(folder: Path) -> float:
    """With one field more. The libraries are fetched beforehand."""
    request = Request(inputs=[Inputs([str(EVENTS_FILE)])], terms=_SYSTEM_TERMS)
    codecs = candidates_for(request, checked(_SYSTEM_TERMS)).codecs()
    command(
        "check",
        EVENTS_FILE,
        "--codec",
        ",".join(each.id for each in codecs),
        "-o",
        folder / "wait-fetched",
    )
    key, sample = f"field_{secrets.token_hex(4)}", folder / "new.jsonl"
    records = map(json.loads, EVENTS_FILE.read_text("utf-8").splitlines())
    sample.write_text("".join(f"{json.dumps({key: 1} | each)}\n" for each in records), "utf-8")
    return command("choose", sample, *_SYSTEM, "-o", folder / "wait-new").seconds


def of_the_pick(folder: Path) -> Iterator[Figure]:
    asked: list[float] = []
    others: list[float] = []
    for name, (data, system) in _TRIALS.items():
        trials = []
        for seed in range(math.ceil(TRIALS / len(_TRIALS))):
            output = folder / f"pick-{name}-{seed}"
            command("choose", *data, *system, "--seed", seed, "-o", output)
            trials.append(read_results(output))
        how = ["--codec", _candidates(trials[0]), "--effort", "thorough", "--ops", "encode,decode"]
        command("run", *data, *how, "-o", folder / f"pick-{name}")
        thorough = read_results(folder / f"pick-{name}")
        asked += (own := [_excess(each, thorough, Terms()) for each in trials])
        others += [_excess(each, thorough, terms) for each in trials for terms in _OTHER_TERMS]
        say(f"{name}: {', '.join(f'{each:+.1%}' for each in own)}")
    near = sum(each <= _ALLOWED for each in asked)
    what = f"plans within {_ALLOWED:.0%} of a thorough run's cheapest; the worst {max(asked):+.1%}"
    yield count_figure(what, near, len(asked), "19 of 20", 20 * near >= 19 * len(asked))
    near = sum(each <= _ALLOWED for each in others)
    yield Figure(
        f"the same results on {len(_OTHER_TERMS)} other terms; the worst {max(others):+.1%}",
        f"{near} of {len(others)}",
    )


def _candidates(results: Results) -> str:
    return ",".join(cell.codec for cell in results.cells if not cell.floor)


def _excess(choice: Results, run: Results, terms: Terms) -> float:
    """By the run's figures, how much more the chosen plan costs than the very cheapest."""
    question = question_about(choice, terms)
    best = _best(decisions(choice, question)[0])
    search = Search({(each.writer, each.reader): each for each in choice.reads})
    cells = {cell.codec: cell for cell in run.cells if not cell.floor}
    own = search.setup({lang: cells[c] for lang, c in best.codecs.items()}, best.question)
    # With no plan for today, no tie goes to what the user has.
    unlike_today = replace(
        run, reads=choice.reads, cells=[replace(c, usual=False) for c in run.cells]
    )
    return own.cost_ns / _best(decisions(unlike_today, question)[0]).cost_ns - 1


def _best(decision: Decision) -> Setup:
    assert decision.best
    return decision.best.setup
