import json
from pathlib import Path

import msgspec
import pytest
from command import wiremark
from jsonschema import Draft202012Validator
from report.made_up import large_run, shards

from wiremark.results.merge import merge

HERE = Path(__file__).parent
PUBLISHED = (HERE.parents[1] / "docs" / "results.schema.json").read_text("utf-8")
VALIDATOR = Draft202012Validator(json.loads(PUBLISHED))


def merged_file():
    return json.loads((HERE / "format-1-merged.json").read_text("utf-8"))


def test_the_published_schema_is_current():
    assert wiremark("schema", "--results").stdout == PUBLISHED, "run `make docs`"
    Draft202012Validator.check_schema(VALIDATOR.schema)


def test_the_results_schema_takes_no_data():
    assert "takes no data" in wiremark("schema", "--results", "--shape", "user", status=2).stderr


@pytest.mark.parametrize("fixture", sorted(HERE.glob("format-*.json")), ids=lambda path: path.stem)
def test_a_file_of_each_format_is_valid(fixture):
    VALIDATOR.validate(json.loads(fixture.read_text("utf-8")))


def test_a_fresh_run_is_valid(tmp_path):
    flags = ("--shape", "user", "--codec", "python/json", "--effort", "quick", "--ops", "encode")
    VALIDATOR.validate(wiremark("run", *flags, output=tmp_path).results)


def test_shards_and_their_merge_are_valid():
    parts = shards(large_run(5, languages=["go", "java"], rounds=2), 3)
    for made in (*parts, merge(parts)):
        VALIDATOR.validate(json.loads(msgspec.json.encode(made)))


def test_fields_of_later_releases_are_allowed():
    file = merged_file()
    for part in (file, file["machine"], file["cells"][0], file["cells"][0]["ops"]["encode"]):
        part["later"] = [1]
    VALIDATOR.validate(file)


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.pop("format"),
        lambda file: file.update(format="wiremark-results/2"),
        lambda file: file["cells"][0].pop("codec"),
        lambda file: file["cells"][0].update(verdict="fine"),
        lambda file: file["cells"][0]["ops"]["encode"].update(ns="12"),
        lambda file: file["cells"][0]["ops"]["encode"].update(ci=[1.0]),
        lambda file: file["runs"][0].pop("machine"),
    ],
)
def test_a_broken_file_is_not_valid(damage):
    damage(file := merged_file())
    assert not VALIDATOR.is_valid(file)
