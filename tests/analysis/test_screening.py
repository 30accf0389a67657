"""Who is screened out, and what then becomes of their rough times."""

import csv
import random
from itertools import product

import pytest
from analysis.made_up_system import LANGUAGES, library, one_format, system, usual_json
from msgspec.structs import replace
from report.made_up import cross_reads, operation

from wiremark import plans
from wiremark.analysis.gate import Thresholds, compare
from wiremark.analysis.plans.screening import finalists
from wiremark.report.exports import gobench, spreadsheet
from wiremark.report.render.markdown import to_markdown
from wiremark.report.sections import results_document
from wiremark.request.terms import question_about
from wiremark.results.model import Check
from wiremark.results.terms import Terms


def briefly(codec, encode, decode=None, size=500, own=None, **fields):
    made = library(codec, encode, size, **fields)
    times = {"encode": encode, "decode": decode or encode}
    times |= {"encode-own": own, "decode-own": own} if own else {}
    made.ops = {name: operation([ns], slices=5) for name, ns in times.items()}
    made.checks = {"own": Check("exact")} if own else {}
    return made


def left(*cells, verdicts=None, today=()):
    return finalists(cells, cross_reads(cells, verdicts), today)


FAST = briefly("go/fast", 1_000)


@pytest.mark.parametrize(
    ("other", "stays"),
    [
        (briefly("go/x", 1_300), False),
        (briefly("go/x", 1_200), True),
        (briefly("go/x", 9_000, 900), True),
        (briefly("go/x", 900, 9_000), True),
        (briefly("go/x", 9_000, size=400), True),
        (briefly("go/x", 9_000, size=495), False),
        (briefly("go/x", 9_000, own=500), True),
        (briefly("go/x", 9_000, wire_format="avro"), True),
        (briefly("java/x", 9_000), True),
    ],
)
def test_a_library_stays_if_some_terms_could_pick_it(other, stays):
    assert (other.codec in left(FAST, other)) == stays


def test_todays_library_stays_and_so_does_one_whose_time_is_in_doubt():
    slow = briefly("go/slow", 9_000)
    assert "go/slow" in left(FAST, slow, today=["go/slow"])
    slow.ops["encode"].steady = False
    assert "go/slow" in left(FAST, slow)
    held_up = briefly("go/held-up", 1_000)
    for op in held_up.ops.values():
        op.processes[0].slices[0] = 1_000, 50_000_000
    assert "go/held-up" in left(FAST, held_up)


@pytest.mark.parametrize("flaw", [{"unsafe": "why"}, {"json_match": "differs"}])
def test_a_library_that_some_plans_may_not_have_keeps_none_out(flaw):
    assert "go/slow" in left(briefly("go/flawed", 1_000, **flaw), briefly("go/slow", 9_000))


def test_small_gaps_in_size_do_not_add_up():
    chain = [(2_000, 500), (1_500, 514), (1_150, 529), (900, 544)]
    cells = [briefly(f"go/{size}", ns, size=size) for ns, size in chain]
    for order in (cells, cells[::-1]):
        assert left(*order) & {"go/500", "go/514"}


def test_the_only_reader_of_a_finalist_stays():
    cells = FAST, briefly("go/slow", 9_000), briefly("java/odd", 1_000)
    assert "go/slow" not in left(*cells)
    assert "go/slow" in left(*cells, verdicts={("java/odd", "go/fast"): "lossy"})


@pytest.mark.parametrize("seed", range(6))
def test_no_terms_miss_a_library_that_was_screened_out(seed):
    rng = random.Random(seed)

    def time():
        return rng.lognormvariate(7, 0.9)

    cells = [
        briefly(f"{language}/{name}{n}", time(), time(), size, time() * (n == 0), wire_format=name)
        for language, name, n in product(LANGUAGES, ("json", "cbor"), range(6))
        for size in [rng.choice([300, 500, 500, 505])]
    ]
    pairs = product([each.codec for each in cells], repeat=2)
    verdicts = {pair: "lossy" for pair in pairs if rng.random() < 0.03}
    kept = left(*cells, verdicts=verdicts)
    assert len(kept) < len(cells)
    everyone = system(*cells, verdicts=verdicts)
    few = replace(everyone, cells=[each for each in cells if each.codec in kept])
    for _ in range(25):
        terms = {
            "writers": rng.sample(LANGUAGES, rng.randint(1, 2)),
            "readers": rng.sample(LANGUAGES, rng.randint(1, 2)),
            "bandwidth": rng.choice(["1Mbit", "1Gbit", "100Gbit"]),
            "reads": rng.choice([0, 0.5, 1, 20]),
            "own_types": rng.random() < 0.5,
            "batched": rng.random() < 0.5,
            "wire_format": rng.choice([None, "json", "cbor"]),
        }
        (best,), (found,) = plans(everyone, **terms), plans(few, **terms)
        assert found["cost_ns"] <= best["cost_ns"] * 1.03, terms


@pytest.fixture
def raced():
    lost = briefly("go/lost", 40_000)
    lost = replace(lost, ops={}, screening=lost.ops, screened_out=True)
    return system(*usual_json(), *one_format("avro", 1_000, 100), lost)


def test_a_screened_out_library_is_marked_wherever_it_has_a_time(raced):
    text = to_markdown(results_document(raced, question_about(raced, Terms())))
    (row,) = (line for line in text.splitlines() if line.startswith("| go/lost"))
    assert row.count("≈40.0 µs") == row.count("screened out") == 2
    rows = csv.DictReader(spreadsheet.render(raced).splitlines())
    marks = {(r["codec"] == "go/lost", r["screened_out"], r["ranked"]) for r in rows}
    assert marks == {(True, "yes", "no"), (False, "no", "yes")}
    assert not [e for e in gobench.render(raced).splitlines() if "lost" in e and "ns/op" in e]


def test_no_gate_trusts_it(raced):
    found = compare(raced, raced, Thresholds(0.1))
    assert found.failed
    assert "go/lost on orders was screened out" in found.faults[0]
    assert not [each for each in found.changes if (each.codec, each.kind) == ("go/lost", "time")]


def test_as_a_later_baseline_it_gives_a_rough_plan_for_today(raced):
    today, drop_in, best = plans(raced, baselines="go/lost")
    assert today["cost_ns"] == pytest.approx(60_000 + 8_000)
    assert any("go/lost was screened out" in each for each in today["remarks"])
    assert drop_in["codecs"]["go"] == "go/usual"
    assert (best["wire_format"], best["saving_ci"]) == ("avro", None)
