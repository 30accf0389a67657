"""The schema of a first run, and the records that are made for it."""

import io
import json
import os
import subprocess

import fastavro
import jsonschema
import pytest
from command import needs, write_lines
from scaffold.projects import scaffolded
from scaffold.samples import EVENTS, Runs, events, idl_text
from schema_strategies import AWKWARD

from wiremark.data.conform import record_reader
from wiremark.data.given import Dialect
from wiremark.errors import InputError
from wiremark.scaffolding.naming import publication
from wiremark.scaffolding.records import generated_lines
from wiremark.system.tools import Tool, require

BUF = Tool("buf", "--version", (1, 66), ("buf=1.66.0",), newest=(1, 66))


@pytest.mark.parametrize(
    ("name", "package", "root"),
    [
        ("events", "events.v1", "Event"),
        ("addresses", "addresses.v1", "Address"),
        ("status", "status.v1", "Status"),
        ("OrderEntries-2024-05-01", "order_entries.v1", "OrderEntry"),
        ("events-and-2-more", "events.v1", "Event"),
        ("2024-dump", "dump.v1", "Dump"),
        ("stdin", "data_records.v1", "DataRecord"),
        ("名前", "data_records.v1", "DataRecord"),
        ("class", "class_records.v1", "ClassRecord"),
        ("packages", "packages.v1", "PackageRecord"),
    ],
)
def test_default_names(name, package, root):
    names = publication(name, None, None)
    assert (names.package, names.root) == (package, root)


@pytest.mark.parametrize(
    ("package", "root"), [("Shop", None), ("a..b", None), ("a_", None), ("", None), (None, "a b")]
)
def test_bad_names_are_refused(package, root):
    with pytest.raises(InputError, match=r"--package|--type"):
        publication("events", package, root)


def test_types_that_would_clash_are_not_numbered(tmp_path):
    one = {
        "type": "click",
        "click": {"x": 1},
        "event": {"a": 1, "item": {"b": 1}},
        "item": {"c": 1},
    }
    other = {**one, "type": "scroll", "click": None, "scroll": {"y": [1.5, None]}}
    text = idl_text(Runs(tmp_path, "python/protobuf")([one, other] * 20), "proto")
    names = {line.split()[1] for line in text.splitlines() if line.startswith("message")}
    assert names == {
        *("Event", "EventEvent", "Item", "EventEventItem", "OptionalDouble"),
        *("Click", "ClickVariant", "Scroll", "ScrollVariant"),
    }


@pytest.mark.conformance
@pytest.mark.parametrize("data", ["events", "awkward", "all-types", "lists"])
def test_buf_lint_passes(tmp_path, data):
    needs("python")
    keys = [*AWKWARD, "HTTPServer2", "a1B", "x__y", "v2_0"]
    samples = {
        "events": events(),
        "awkward": [
            {"kind": symbol, **{key: {key: [[1]]} for key in keys}}
            for symbol in ["a-1", "A_1", "unspecified", "v2.b"] * 9
        ],
        "lists": [[1, None], []],
    }
    if data in samples:
        sample = write_lines(tmp_path / "2024-class.jsonl", samples[data])
        scaffolded("python/protobuf", tmp_path / "out", sample)
    else:
        scaffolded("python/protobuf", tmp_path / "out", shapes=[data])
    env = {**os.environ, "BUF_CACHE_DIR": str(tmp_path / "cache")}
    command, folder = [require(BUF).path, "lint"], tmp_path / "out/schema"
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_json_schema_is_standard_and_takes_the_sample(tmp_path):
    records = [each | {"x-trace": "a"} for each in events()]
    text = idl_text(Runs(tmp_path, "python/json")(records), "json")
    assert text.count('"x-') == text.count('"x-trace"') == 2
    assert "wiremark" not in text
    jsonschema.Draft202012Validator.check_schema(document := json.loads(text))
    validator = jsonschema.Draft202012Validator(document)
    assert all(map(validator.is_valid, records))
    assert not validator.is_valid(records[0] | {"user_id": "7"})


def test_avro_reads_a_newer_symbol_as_unspecified(tmp_path):
    run = Runs(tmp_path, "python/fastavro")
    old = idl_text(run([{"level": each} for each in ["low", "high"] * 20]), "avro")
    new = idl_text(run([{"level": "extreme"}]), "avro")
    fastavro.schemaless_writer(out := io.BytesIO(), json.loads(new), {"level": "extreme"})
    read = fastavro.schemaless_reader(io.BytesIO(out.getvalue()), json.loads(new), json.loads(old))
    assert read == {"level": "unspecified"}


def texts_in(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)
    elif isinstance(value, str):
        yield value


def test_no_file_holds_a_value_of_the_sample_unless_asked(tmp_path):
    needs("python")
    symbols = {"type", "platform", "country", "currency", "method", "reason"}
    records = [
        {
            key: value
            for key, value in (each | each["client"]).items()
            if key not in {*symbols, "client"}
        }
        for each in events()
    ]
    values = set(texts_in(records))
    for keep_values in (False, True):
        folder = tmp_path / str(keep_values)
        scaffolded("python/protobuf", folder, EVENTS, keep_values=keep_values)
        text = "".join(each.read_text() for each in folder.rglob("*") if each.is_file())
        assert any(f'"{each}"' in text for each in values) == keep_values
    assert not any(each in (folder / "scaffold.json").read_text() for each in values)


def test_generated_records_have_the_fields_of_their_tag(tmp_path):
    schema = Runs(tmp_path, "python/protobuf")(events()).schema
    made = [json.loads(each) for each in generated_lines(schema, None, None, 0).splitlines()]
    real = {(each["type"], frozenset(each)) for each in events()}
    assert {(each["type"], frozenset(each)) for each in made} <= real
    assert len({each["type"] for each in made}) == 5
    assert "unspecified" not in json.dumps(made).lower()
    assert generated_lines(schema, None, None, 1) != generated_lines(schema, None, None, 0)


def test_generated_records_of_every_type_fit_the_schema(tmp_path):
    schema = Runs(tmp_path, "python/protobuf")(shapes=["all-types"]).schema
    lines = generated_lines(schema, None, None, 0).splitlines()
    assert len([record_reader(schema, Dialect.JSON)(json.loads(each)) for each in lines]) == 20


def test_generated_records_keep_to_what_a_json_schema_declares(tmp_path):
    def kind(name, **properties):
        own = {"kind": {"const": name}, **properties}
        return {
            "type": "object",
            "properties": own,
            "required": [*own],
            "additionalProperties": False,
        }

    stars = {"type": "integer", "minimum": 1, "maximum": 5}
    share = {"type": "number", "format": "float", "minimum": 0, "maximum": 1}
    document = {"title": "Review", "oneOf": [kind("rated", stars=stars), kind("read", share=share)]}
    (file := tmp_path / "some.json").write_text(json.dumps(document))
    plan = Runs(tmp_path, "python/json")(schema_file=file)
    made = list(map(json.loads, generated_lines(plan.schema, plan.own.given, None, 0).splitlines()))
    assert (plan.names.package, plan.names.root) == ("review.v1", "Review")
    assert all(map(jsonschema.Draft202012Validator(document).is_valid, made))
    assert max(len(str(each["share"])) for each in made if "share" in each) <= 10
