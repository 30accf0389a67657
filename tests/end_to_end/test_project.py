"""wiremark.toml, and the one command of a CI job."""

import json
import re
import shutil
from pathlib import Path

import pytest
from command import TEST_CODECS, wiremark, write_lines

from wiremark import api
from wiremark.errors import InputError
from wiremark.request.project import read_project
from wiremark.request.request import Request
from wiremark.results.files import read_results


def project(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "wiremark.toml").write_text(text, encoding="utf-8")
    return folder


def test_each_sample_is_a_dataset_and_paths_start_from_the_file(tmp_path):
    home = project(
        tmp_path,
        """
        samples = ["a.jsonl", { path = "reply.json", select = "rows", name = "b" }]
        shapes = "user"
        codecs = ["python/json"]
        seed = 7
        """,
    )
    write_lines(home / "a.jsonl", [{"n": 1}])
    (home / "reply.json").write_text(json.dumps({"rows": [{"x": 1}, {"x": 2}]}))
    (home / "inner").mkdir()
    results = wiremark("check", cwd=home / "inner", output=home / "out").results
    assert [(each["name"], each["records"]) for each in results["datasets"]] == [
        ("a", 1),
        ("b", 2),
        ("user", 1),
    ]
    assert (results["settings"]["seed"], results["settings"]["project"]) == (7, "wiremark.toml")


def test_a_command_with_its_own_data_takes_nothing_from_the_file(tmp_path):
    flags = ["--shape", "user", "--codec", "python/json"]
    outcome = wiremark("check", *flags, cwd=project(tmp_path, "not toml"), output=tmp_path / "out")
    assert outcome.results["settings"]["project"] is None


@pytest.mark.parametrize(
    ("flags", "ids"),
    [
        ({}, "go/floor go/msgp java/floor java/gson~java17 java/gson~java21"),
        ({"languages": ["go"]}, "go/floor go/msgp"),
        ({"codecs": ["*kryo"]}, "java/floor java/kryo~java17 java/kryo~java21"),
        ({"codecs": ["python/json"]}, "python/floor python/json"),
        ({"codecs": ["java/kryo"], "toolchains": ["java@25"]}, "java/floor java/kryo"),
    ],
)
def test_flags_narrow_or_replace_the_choice(tmp_path, flags, ids):
    text = """
        shapes = ["user"]
        lang = "go, java"
        codecs = ["go/msgp", "java/gson"]
        toolchains = ["java@21", "java@17"]
        """
    request = read_project(project(tmp_path, text)).under(Request(**flags))
    assert [codec.id for codec in request.chosen_codecs()] == ids.split()


def test_a_language_that_has_none_of_the_codecs_is_refused(tmp_path):
    found = read_project(project(tmp_path, 'shapes = "user"\ncodecs = "python/json"'))
    with pytest.raises(InputError, match="none of the `codecs`"):
        found.under(Request(languages=["go"]))


def test_a_flag_at_its_usual_value_still_overrides(tmp_path):
    found = read_project(project(tmp_path, 'shapes = "user"\neffort = "quick"\nseed = 3'))
    assert found.under(Request()).settings().effort == "quick"
    settings = found.under(Request(effort="normal", seed=0)).settings()
    assert (settings.effort, settings.seed) == ("normal", 0)


@pytest.mark.parametrize(
    "text",
    [
        '[gate]\nfail-above = "10%"\ncodecs."java/*" = "20%"\ncodecs."go/*".fail-size-above = "0%"',
        '\ufeff[Gate]\r\nFail_Above = 10\r\n[Gate.codecs]\r\n"Java/*" = 20\r\n'
        '"go/*" = { fail_size_above = 0 }',
    ],
)
def test_thresholds_however_they_are_typed(tmp_path, text):
    limits = read_project(project(tmp_path, text)).thresholds
    assert [limits.for_time(each) for each in ("java/gson", "go/msgp")] == [0.2, 0.1]
    assert [limits.for_size(each) for each in ("java/gson", "go/msgp")] == [0.1, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("samples = [", "wiremark.toml: "),
        ('sample = "a.json"', "did you mean `samples`?"),
        ('fail-above = "10%"', "it belongs in [gate]"),
        ('[gate]\neffort = "quick"', "it belongs above the first [table]"),
        ('[gate]\ncodecs = ["go/*"]', "belongs above the first [table]"),
        ('select = "rows"', "it belongs in a table of [[samples]]"),
        ("[gate]\nfail-above = 0.1", "could mean 10% or 0.1%"),
        ('[gate]\nfail-size-above = "1%"', "needs `fail-above`"),
        ("gate.allow-unjudged = true", "needs `fail-above`"),
        ('samples = "~nosuchuser/x"', "~nosuchuser/x starts at the home folder"),
        ('samples = { schema = "~nosuchuser/x" }', "~nosuchuser/x starts at the home folder"),
        ('codec-paths = "~nosuchuser/x"', "~nosuchuser/x starts at the home folder"),
        ('gate.against = "~nosuchuser/x"', "~nosuchuser/x starts at the home folder"),
        ('samples = "a\\u0000b"', "NUL"),
        ("threads = 0", "$.threads"),
        ("codec_paths = []\ncodec-paths = []", "twice"),
        ('[[samples]]\nname = "a"', "needs a `path` or a `schema`"),
        ('[[samples]]\npath = "a.json"\nname = "../a"', "letters, digits"),
        ('lang = "go"', "has no `samples` or `shapes`"),
        ('samples = ["a/x.json", "b/X.json"]', "two datasets are called X"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, text, cause):
    for name in ("a/x.json", "b/X.json"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text('{"n": 1}')
    with pytest.raises(InputError) as raised:
        read_project(project(tmp_path, text)).under(Request()).datasets()
    assert cause in str(raised.value)


def test_ci_measures_an_earlier_checkout_and_fails_on_a_worse_verdict(sample, tmp_path):
    text = """
        samples = "visits.jsonl"
        codec-paths = "ours.py"
        codecs = "python/ours"
        effort = "quick"
        ops = "encode"
        gate.fail-above = "1000%"
        """
    shipped = Path(__file__).parents[2] / "src/wiremark/languages/python/codecs/pickle.py"
    for name, codec in [("base", shipped), ("head", TEST_CODECS / "drops-field.py")]:
        shutil.copy(codec, project(tmp_path / name, text) / "ours.py")
        shutil.copy(sample, tmp_path / name)
    out = tmp_path / "out"
    wiremark("ci", "--against", "../base", cwd=tmp_path / "head", brief=True, output=out, status=1)
    assert re.search(r"python/ours.*exact\W+lossy", (out / "summary.md").read_text("utf-8"))

    # The same gate for results that were made in another way.
    pair = [out / "against", out]
    wiremark("compare", *pair, cwd=tmp_path / "head", status=1)
    (drift,) = json.loads(wiremark("compare", *pair, "--json", cwd=tmp_path).stdout)["drifts"]
    assert drift["interleaved"]
    # One process of the reference workload served both, so they were alive together.
    old, new = (read_results(each).cells[0].ops["encode"].processes for each in pair)
    assert [each.reference_ns for each in old] == [each.reference_ns for each in new]

    outcome = wiremark(
        "ci", "--project", tmp_path / "base", "--allow-unjudged", brief=True, output=out
    )
    assert "nothing was compared" in outcome.stderr
    assert "python/ours" in (out / "summary.md").read_text("utf-8")
    (earlier,) = (out / "earlier").iterdir()
    assert {"against", "summary.md"} <= {path.name for path in earlier.iterdir()}


def test_a_gate_with_no_earlier_state_fails_but_leaves_a_baseline(tmp_path):
    text = 'shapes = "user"\ncodecs = "python/json"\neffort = "quick"\nops = "encode"\n'
    home = project(tmp_path, text + 'gate.fail-above = "10%"')
    outcome = wiremark("ci", cwd=home, output=home / "out", status=1)
    assert "--allow-unjudged" in outcome.stderr
    assert (home / "out/summary.md").read_text("utf-8").startswith("**Gate failed: nothing was")
    assert outcome.results["settings"]["named"] == ["python", "python/json"]


def test_ci_measures_nothing_if_the_earlier_state_is_not_there(tmp_path):
    home = project(tmp_path, 'shapes = "user"\ngate.against = "gone.json"')
    assert "gone.json" in wiremark("ci", cwd=home, status=2).stderr
    project(home / "base", 'samples = "lost.json"')
    assert "lost.json" in wiremark("ci", "--against", "base", cwd=home, status=2).stderr
    assert not (home / "wiremark-results").exists()


def test_ci_never_replaces_what_it_compares_with(tmp_path):
    home = project(tmp_path, 'shapes = "user"\ngate.against = "out/results.json"')
    assert "another -o" in wiremark("ci", "-o", "out", cwd=home, status=2).stderr


def test_ci_leaves_a_summary_when_its_only_codec_breaks(sample, tmp_path):
    text = f'samples = "{sample}"\ncodec-paths = "ours.py"\ncodecs = "python/ours"\n'
    home = project(tmp_path, text + 'effort = "quick"\nops = "encode"\ngate.fail-above = "10%"')
    shutil.copy(TEST_CODECS / "tires.py", home / "ours.py")
    wiremark("check", "-o", "old", cwd=home)
    shutil.copy(TEST_CODECS / "crashes.py", home / "ours.py")
    wiremark("ci", "--against", "old", "-o", "new", cwd=home, status=1)
    assert "Gate failed" in (home / "new/summary.md").read_text("utf-8")


def test_a_run_records_what_was_named_and_what_was_skipped(tmp_path, monkeypatch):
    def kept(codecs, may_install):
        return [codec for codec in codecs if codec.language != "go"]

    monkeypatch.setattr("wiremark.execution.perform.usable", kept)
    results = api.check(shapes="user", codecs=["python/json", "go/msg*"], output=tmp_path)
    assert results.settings.named == ["go", "python", "python/json"]
    assert results.settings.skipped == ["go"]
