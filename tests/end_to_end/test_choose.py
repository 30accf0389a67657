"""`wiremark choose`, as a user runs it."""

import json
import shlex
from itertools import product

import pytest
from command import needs, wiremark

import wiremark as api
from wiremark.experiments.choice.candidates import candidates_for
from wiremark.languages.catalog import all_codecs
from wiremark.request.inputs import Inputs
from wiremark.request.next_step import scaffold_command
from wiremark.request.request import Request
from wiremark.request.terms import checked
from wiremark.results.terms import Terms

TERMS = ["--writer", "python", "--reader", "go,python", "--rate", "2000000000/day"]
TERMS += ["--transport", "kafka"]
CODECS = "python/orjson,go/encoding-json,*/protobuf,python/pickle,go/cbor"
SLOW_JSON = """# /// wiremark
# wire_format = "json"
# logical_types = true
# keys.bare = ["root", "mixed"]
# ///
import json, time

def encode(value):
    time.sleep(0.0002)
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()

def decode(data):
    time.sleep(0.0002)
    return json.loads(data)
"""


@pytest.fixture(scope="module")
def outcome(tmp_path_factory, sample):
    needs("go", "python")
    flags = [*TERMS, "--codec", CODECS, "--effort", "quick"]
    return wiremark("choose", sample, *flags, output=tmp_path_factory.mktemp("out"), brief=True)


def test_it_measures_what_the_languages_share_and_what_is_usual_today(outcome):
    assert {codec for codec in outcome.cells if "floor" not in codec} == {
        *("go/encoding-json", "go/protobuf", "python/json", "python/orjson", "python/protobuf")
    }
    assert "cbor: no library that may be picked in python" in outcome.stdout
    assert len(outcome.stdout.splitlines()) < 43
    assert "Today: the libraries that you run now" in (outcome.folder / "report.html").read_text(
        "utf-8"
    )


def test_it_screens_then_confirms_in_fresh_rounds(tmp_path, sample):
    needs("python")
    (tmp_path / "slow.py").write_text(SLOW_JSON)
    flags = ["--lang", "python", "--codec", "python/orjson,python/slow", "--effort", "quick"]
    raced = wiremark("choose", sample, *flags, "--codec-path", tmp_path, output=tmp_path / "out")
    slow, fast, today = (raced.cells[f"python/{name}"] for name in ("slow", "orjson", "json"))
    assert (slow["screened_out"], slow["ops"]) == (True, {})
    assert len(slow["screening"]["encode"]["processes"]) == 1
    for cell in (fast, today):
        assert not cell["screened_out"]
        assert [len(each["slices"]) for each in cell["ops"]["encode"]["processes"]] == [5] * 2
    early, _, later = raced.stderr.partition("provisional answer for")
    assert "confirming" in later and "confirming" not in early
    assert "screened out 1 that faster ones" in " ".join(raced.stdout.split())


def test_each_plan_was_seen_to_work_and_advise_gives_the_same(outcome):
    assert (
        wiremark("advise", outcome.folder, *TERMS).stdout
        == outcome.stdout.partition("\nTo write")[0]
    )
    plans = json.loads(wiremark("advise", outcome.folder, "--json").stdout)["plans"]
    assert plans == api.plans(api.load_results(outcome.folder))
    assert [each["kind"] for each in plans] == ["today", "drop-in", "best"]
    assert plans[0]["codecs"] == {"python": "python/json", "go": "go/encoding-json"}
    reads = {(each["writer"], each["reader"]): each["verdict"] for each in outcome.results["reads"]}
    for plan in plans:
        writer = outcome.cells[plan["codecs"]["python"]]
        pairs = product([writer["codec"]], plan["codecs"].values())
        assert {reads[pair] for pair in pairs} <= {"exact", "equivalent"}
        (sent,) = (each for each in writer["kafka"] if each["method"] == plan["compression"])
        assert plan["bytes_per_day"] == pytest.approx(sent["size"] * 2e9)


def test_it_ends_with_a_command_that_writes_the_best_plan(outcome, tmp_path):
    program, *arguments = shlex.split(outcome.stdout.splitlines()[-1])
    assert (program, arguments[0]) == ("wiremark", "scaffold")
    wiremark(*arguments, cwd=tmp_path)
    *_, best = api.plans(api.load_results(outcome.folder))
    for language, codec in best["codecs"].items():
        readme = (tmp_path / "wire" / language / "README.md").read_text("utf-8")
        assert f"read with {codec.partition('/')[2]}" in readme


def test_that_command_names_one_dataset_as_it_was_given():
    inputs = Inputs(["-a b.csv"], ["user,color-group"], header=False, encoding="latin-1")
    commands = [scaffold_command(Request(inputs=[inputs]), n, ["go/cbor"], "w") for n in (0, 2)]
    assert commands == [
        "wiremark scaffold './-a b.csv' --no-header --encoding latin-1 --codec go/cbor -o w",
        "wiremark scaffold --shape color-group --codec go/cbor -o w",
    ]


def test_every_compression_has_a_time_for_each_round_and_equal_bytes_share_theirs(outcome):
    cell = outcome.cells["python/orjson"]
    assert {each["method"] for each in cell["compression"]} == {"gzip", "zstd", "lz4", "snappy"}
    assert all(len(each["rounds"]) == 2 for each in cell["compression"] + cell["kafka"][1:])
    assert cell["compression"] == outcome.cells["python/json"]["compression"]


def test_a_project_file_and_the_api_take_the_same_terms(tmp_path, sample):
    needs("python")
    (tmp_path / "wiremark.toml").write_text(
        f"samples = {json.dumps(str(sample))}\nlang = 'python'\ncodecs = 'go/cbor'\n"
        "effort = 'quick'\n[choose]\nrate = '1/s'\nbaseline-compression = 'gzip'\n"
    )
    today, *_ = api.plans(api.choose(project=tmp_path, codecs="python/json", rate="10/s"))
    assert (today["codecs"], today["compression"]) == ({"python": "python/json"}, "gzip")
    assert today["bytes_per_day"] == pytest.approx(today["bytes"] * 864_000)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "which languages use this data?"),
        ("--writer go", "--writer and --reader go together"),
        ("--lang go --reader java", "give --lang, or else"),
        ("--lang cobol", "unknown language 'cobol'"),
        ("--lang go --rate 1000", "--rate: '1000' is not"),
        ("--lang go --transport pigeon", "choose from kafka"),
        ("--lang go --baseline java/jackson", "--baseline java/jackson matches no codec"),
        ("--lang go,java --baseline go/cbor,java/gson", "these write cbor and json"),
    ],
)
def test_bad_terms_are_refused_before_anything_is_written(tmp_path, sample, flags, cause):
    refused = wiremark("choose", sample, *flags.split(), output=tmp_path / "out", status=2)
    assert cause in " ".join(refused.stderr.split())
    assert not (tmp_path / "out").exists()


def test_the_candidates_are_all_that_may_be_picked_and_not_just_the_core_set():
    terms = Terms(writers=("java",), readers=("go", "python"))
    request = Request(inputs=[Inputs(shapes=["color-group"])], terms=terms)
    codecs = candidates_for(request, checked(terms)).codecs()
    headers = {codec.id: codec.header for codec in codecs if not codec.is_floor}
    assert {"java/jackson3", "go/goccy-json", "python/cbor2", "java/avro"} <= headers.keys()
    assert not any(h.unsafe or h.unmaintained or h.fixed_schema for h in headers.values())
    assert {h.wire_format for h in headers.values()} == {
        "json",
        "protobuf",
        "avro",
        "msgpack",
        "cbor",
    }


@pytest.mark.parametrize("wire_format", ["json", "protobuf", "avro", "msgpack"])
def test_each_language_has_one_usual_library_of_a_common_format(wire_format):
    codecs = [each for each in all_codecs() if each.header.wire_format == wire_format]
    usual = [each.language for each in codecs if each.header.usual]
    assert usual == sorted({each.language for each in codecs})
