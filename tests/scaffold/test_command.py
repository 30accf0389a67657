"""`wiremark scaffold` as a user runs it."""

import json

import pytest
from command import TEST_CODECS, codec_flags, needs, wiremark, write_lines
from scaffold.projects import Project
from scaffold.samples import CODECS, EVENTS, events

import wiremark as api
from wiremark.scaffolding.folder import files_under


def scaffold(*arguments, output, status=0, **options):
    needs("python")
    return wiremark("scaffold", *arguments, output=output, status=status, **options)


def test_from_a_sample_to_a_newer_one(tmp_path):
    out = tmp_path / "wire"
    flags = ["--codec", "python/protobuf", "--package", "shop.events.v1", "--type", "ShopEvent"]
    said = scaffold(EVENTS, *flags, output=out).stdout
    assert "schema/shop/events/v1/shop_event.proto" in said
    assert f"(cd {out}/python && " in said
    assert "shop_event.proto" in (out / "README.md").read_text()

    (out / "python/.gitignore").write_text(".venv\nmine\n")
    written = files_under(out)
    assert "is up to date" in scaffold(EVENTS, output=out).stdout
    unsafe = write_lines(tmp_path / "unsafe.jsonl", [events()[0] | {"user_id": "a"}])
    assert "user_id: expected an integer" in scaffold(unsafe, output=out, status=2).stderr
    assert files_under(out) == written

    newer = write_lines(tmp_path / "newer.jsonl", [{"ab": 1} | each for each in events()])
    assert "ab: a new field" in scaffold(newer, output=out).stderr
    assert "optional int32 ab = 12;" in next(out.glob("schema/**/*.proto")).read_text()
    assert (out / "python/.gitignore").read_text() == ".venv\nmine\n"


@pytest.mark.conformance
def test_old_and_new_projects_read_each_other(tmp_path):
    newer = [{"ab": 1} | each | {"client": each["client"] | {"country": "AT"}} for each in events()]
    samples, projects = [EVENTS, write_lines(tmp_path / "newer.jsonl", newer)], []
    for name, runs in {"old": samples[:1], "new": samples}.items():
        for sample in runs:
            scaffold(sample, "--codec", "python/protobuf", output=tmp_path / name)
        project = Project(tmp_path / name / "python", CODECS["python/protobuf"])
        projects.append(project.build_and_test())
    old, new = projects
    read = new.decode(old.encode(EVENTS.read_bytes()))
    assert list(map(json.loads, read.splitlines())) == events()
    read = old.decode(new.encode(samples[1].read_bytes()))
    expected = [each | {"client": each["client"] | {"country": "UNSPECIFIED"}} for each in events()]
    assert list(map(json.loads, read.splitlines())) == expected


@pytest.mark.parametrize(
    ("codecs", "cause"),
    [
        ([], "name a library for each language"),
        (["python/floor"], "the floor is only a yardstick"),
        (["python/json", "python/orjson"], "one per language, not python/json and python/orjson"),
        (["python/nothing"], "matches no codec"),
        ([next(name for name, each in CODECS.items() if each.header.lacks)], "goes both ways"),
    ],
)
def test_codecs_that_cannot_be_served(tmp_path, codecs, cause):
    with pytest.raises(api.InputError, match=cause):
        api.scaffold(EVENTS, codecs=codecs, output=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_codec_that_loses_data_is_refused(tmp_path):
    sample = write_lines(tmp_path / "a.jsonl", [{"lines": [{"price": 0.123456789012}]}])
    flags = [*codec_flags("python/rounds-double"), "--codec-path", TEST_CODECS / "rounds-double.py"]
    said = scaffold(sample, *flags, output=tmp_path / "out", status=2).stderr
    assert "python/rounds-double is lossy (lines[0].price: " in said
    assert not (tmp_path / "out").exists()


def test_codecs_that_misread_each_other_are_refused(tmp_path):
    needs("python", "go")
    source = (TEST_CODECS / "rounds-double.py").read_text().partition("\n\ndef decode")[0]
    (tmp_path / "odd.py").write_text(
        source.replace('"pickle"', '"cbor"') + "decode = pickle.loads\n"
    )
    sample = write_lines(tmp_path / "points.jsonl", [{"x": 1}])
    with pytest.raises(api.InputError, match="go/cbor, reading what python/odd wrote: failed"):
        api.scaffold(
            sample, codecs="python/odd,go/cbor", codec_paths=tmp_path, output=tmp_path / "out"
        )


def test_a_mark_is_warned_of_and_stated_and_the_project_file_gives_the_data(tmp_path):
    (tmp_path / "people.csv").write_text("name,age\nAda,36\nBao,41\n")
    (tmp_path / "wiremark.toml").write_text('samples = ["people.csv"]\ncodecs = ["go/*"]\n')
    flags = ["--codec", "python/pickle", "--type", "Person"]
    said = scaffold(*flags, output=tmp_path / "out", cwd=tmp_path).stderr
    assert "python/pickle is unsafe on untrusted input" in said
    readme = (tmp_path / "out/python/README.md").read_text()
    assert readme.startswith("# Person") and "pickle is unsafe on untrusted input" in readme


def test_another_codec_takes_the_place_of_a_languages_own(tmp_path):
    needs("python")
    sample = write_lines(tmp_path / "a.jsonl", [{"x": 1}])
    api.scaffold(sample, codecs="python/protobuf", output=tmp_path / "out")
    written = api.scaffold(sample, codecs="python/json", output=tmp_path / "out")
    api.scaffold(sample, codecs="python/json", output=tmp_path / "fresh")
    assert tmp_path / "out/schema/a.schema.json" in written
    assert files_under(tmp_path / "out") == files_under(tmp_path / "fresh")


def test_a_language_is_added_and_later_all_follow_the_schema(tmp_path):
    needs("python", "go")
    out, sample = tmp_path / "out", write_lines(tmp_path / "points.jsonl", [{"x": 1}])
    api.scaffold(sample, codecs="python/json", output=out)
    before = files_under(out / "python")
    assert "can read only its own" in scaffold(sample, "--codec", "go/cbor", output=out).stderr
    assert files_under(out / "python") == before
    api.scaffold(write_lines(sample, [{"x": 1, "depth": 2}]), codecs="go/cbor", output=out)
    for language, pattern in {"python": "*.py", "go": "*.go"}.items():
        assert any("depth" in each.read_text() for each in (out / language).rglob(pattern))
