"""What is particular to C++: the preprocessor, nested templates, and its own decimals."""

import json
import os
from decimal import Decimal
from pathlib import Path

import pytest
from command import wiremark, write_lines
from wire import assert_wire_holds

from wiremark.data.read import load_sample
from wiremark.data.scalars import decimal
from wiremark.languages.catalog import all_codecs, languages
from wiremark.languages.cpp.toolchain.compiler import program_command
from wiremark.system.children import run_step

ORDERS = Path(__file__).parents[2] / "examples/orders.jsonl"
FIELDS = ["errno", "stdin", "st_mtime", "s6_addr", "assert", "std", "worker", "and", "??/"]
# The keys of objects, which give their names to structs.
STRUCTS = ["adapter", "base", "partner", "nested", "last", "e_o_f", "e_d_o_m"]
# `wide` holds decimals, beside numbers of the other types and a value that may be a number or text.
DOUBLES = ["0.30000000000000004", "-0.0000001", "19.90", "0.0", "1e22", "18446744073709551615"]
BEYOND_DOUBLES = ["12345678901234567.89", "-9999999999999999999999999999", "0.1" + "0" * 25 + "1"]
NUMBERS = "".join(
    f'{{"either":{either},"count":{-(2**63) + n},"ratio":{n}.1e-300,"wide":{wide}}}\n'
    for n, wide in enumerate(DOUBLES + BEYOND_DOUBLES)
    for either in ("12", '"12"')
)
# The first one's partner extends another codec, and the second one's has a library to link.
READER = """// /// wiremark
// wire_format = "cereal-json"
// lacks = ["encode"]
// partner = "cereal-json"
// ///
#include "codec.h"

struct Adapter {
  Root decode(const std::string& data) { return {std::stoi(data.substr(data.rfind(':') + 1))}; }
};
"""
WRITER = """// /// wiremark
// wire_format = "json"
// lacks = ["decode"]
// partner = "simdjson"
// ///
#include "codec.h"

struct Adapter {
  std::string encode(const Root& root) { return R"({"n":)" + std::to_string(root.n) + "}"; }
};
"""
TOO_DEEP = """// /// wiremark
// extends = "NAME"
// offers = []
// ///
#include "codec.h"

struct Adapter : Base {
  std::string encode(const Root&) {
    std::string text;
    for (int level = 0; level < 200'000; ++level) text += R"({"n":1,"next":)";
    return text + "null" + std::string(200'000, '}');
  }
};
"""


def assert_all_exact(outcome):
    for codec, cell in outcome.cells.items():
        for found in [cell, *cell["checks"].values()]:
            assert found["verdict"] == "exact", (codec, found)


def test_no_identifier_is_a_macro(tmp_path):
    sample = write_lines(tmp_path / "s.jsonl", [{"e_d_o_m": {"errno": 1}, "adapter": {"a": 1}}])
    source = wiremark("schema", sample, "--as", "cpp").stdout
    assert "struct EDOM_ {" in source
    assert ' errno2{};  // "errno"' in source
    assert "struct Adapter2 {" in source


@pytest.mark.conformance
def test_every_codec_on_macro_names_and_deeply_nested_containers(tmp_path):
    lists, maps = [1, 2], {"x": 0.5}
    for _ in range(30):
        lists = [lists, []]
    for level in range(7):
        maps = {f"2026-01-{level + 1:02}": [maps, None], "2026-02-01": []}
    record = {name: {f"in {name}": n} for n, name in enumerate(STRUCTS)}
    record |= {"fields": dict.fromkeys(FIELDS, "text"), "maps": maps, "lists": lists}
    sample = write_lines(tmp_path / "s.jsonl", [record] * 2)
    assert "std::vector<Nested6>" in wiremark("schema", sample, "--as", "cpp").stdout

    outcome = wiremark("check", sample, "--all", "--lang", "cpp", "--keep-bytes", output=tmp_path)
    for codec, cell in outcome.cells.items():
        # Not every key here is an XML name.
        expected = "equivalent" if codec == "cpp/cereal-xml" else "exact"
        assert cell["verdict"] == expected, (codec, cell["reason"], cell["differences"])
    assert_wire_holds(outcome, load_sample([str(sample)]))


def test_a_codecs_offers_do_not_use_up_its_inlining():
    (codec,) = (each for each in all_codecs() if each.id == "cpp/msgpack")
    build = languages()["cpp"].build(codec, load_sample([str(ORDERS)]).schema)
    if "clang" in run_step("c++", [build.toolchain.path, "--version"]):
        pytest.skip("only GCC has a budget")
    command = [*program_command(build, "main.cpp"), "-S", "-o", os.devnull]
    missed = run_step("c++", [*command, "-fopt-info-inline-missed=stdout"], cwd=build.folder)
    assert "max-inline-insns-single limit reached" in missed
    assert "inline-unit-growth limit reached" not in missed


def test_other_flags_make_another_build(monkeypatch):
    (codec,) = (each for each in all_codecs() if each.id == "cpp/floor")
    schema = load_sample([str(ORDERS)]).schema
    before = languages()["cpp"].sources(schema, codec)
    monkeypatch.setattr("wiremark.languages.cpp.toolchain.compiler._FLAGS", ["-O3"])
    assert languages()["cpp"].sources(schema, codec) != before


def test_a_decimal_beyond_128_bits_is_text():
    can_hold = languages()["cpp"].can_hold
    assert can_hold(decimal(38, 9))
    assert not can_hold(decimal(39, 9))
    assert not can_hold(decimal(None))


@pytest.mark.conformance
def test_json_codecs_write_decimals_as_numbers_where_the_library_can(tmp_path):
    (sample := tmp_path / "s.jsonl").write_text(NUMBERS)
    codecs = "cpp/rapidjson,cpp/simdjson,cpp/nlohmann-json,cpp/boost-json"
    outcome = wiremark("check", sample, "--codec", codecs, "--keep-bytes", output=tmp_path)
    assert_all_exact(outcome)

    def written(codec):
        return [json.loads(each, parse_float=Decimal)["wide"] for each in outcome.kept_bytes(codec)]

    for codec in ("cpp/rapidjson", "cpp/simdjson"):
        assert written(codec)[::2] == list(map(Decimal, DOUBLES + BEYOND_DOUBLES))
    for codec in ("cpp/nlohmann-json", "cpp/boost-json"):
        assert written(codec)[::2] == [*map(Decimal, DOUBLES), *BEYOND_DOUBLES]


@pytest.mark.conformance
def test_boost_json_converts_directly_where_it_knows_every_type(tmp_path):
    full = {
        "a key": "x" * 5000,
        "rows": [{"n": [[1], []], "held": {"x": 0.1}}, {"n": None, "held": None}],
        "by day": {f"2026-01-{day:02}": [day, None] for day in range(1, 29)},
        "inner": {"none": []},
    }
    empty = {"a key": "", "rows": [], "by day": {}, "inner": {"none": ["\0"]}}
    records = [each | {"level": level} for each in (full, empty) for level in ("LOW", "HIGH")]
    sample = write_lines(tmp_path / "s.jsonl", records * 30)
    outcome = wiremark("check", sample, "--codec", "cpp/boost-json", output=tmp_path)
    assert_all_exact(outcome)
    assert outcome.cells["cpp/boost-json"]["json_match"] == "values"


@pytest.mark.conformance
def test_boost_json_does_not_fill_an_absent_field_from_the_element_before(tmp_path):
    sample = write_lines(tmp_path / "s.jsonl", [{"rows": [{"a": 1, "b": 2}, None, {"a": 3}]}])
    assert_all_exact(wiremark("check", sample, "--codec", "cpp/boost-json", output=tmp_path))


@pytest.mark.conformance
@pytest.mark.parametrize("name", ["nlohmann-json", "rapidjson", "simdjson"])
def test_a_reader_stops_in_a_recursive_value_that_is_too_deep(tmp_path, name):
    (codec := tmp_path / "deep.cpp").write_text(TOO_DEEP.replace("NAME", name))
    record = None
    for number in range(6):
        record = {"n": number, "next": record}
    sample = write_lines(tmp_path / "s.jsonl", [record])
    flags = ["--codec-path", codec, "--codec", "cpp/deep", "--keep-values"]
    outcome = wiremark("check", sample, *flags, output=tmp_path, status=1)
    assert "nested too deeply" in outcome.cells["cpp/deep"]["reason"]


@pytest.mark.conformance
def test_a_partner_goes_the_other_way(tmp_path):
    (codecs := tmp_path / "codecs").mkdir()
    (codecs / "reader.cpp").write_text(READER)
    (codecs / "writer.cpp").write_text(WRITER)
    sample = write_lines(tmp_path / "s.jsonl", [{"n": 7}, {"n": -12}])
    flags = ["--codec-path", codecs, "--codec", "cpp/reader,cpp/writer"]
    outcome = wiremark("check", sample, *flags, output=tmp_path)
    assert_all_exact(outcome)
    assert outcome.cells["cpp/reader"]["partner"] == "cpp/cereal-json"
    assert outcome.cells["cpp/writer"]["partner"] == "cpp/simdjson"
