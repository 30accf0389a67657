"""Every codec on every shared file, on every shape, and on data at the limits."""

import pytest
from command import wiremark, write_lines
from samples.inferred import plain
from shared_files import listed_files, shared_file
from wire import assert_protobuf_sizes_agree, assert_wire_holds

from wiremark.samples import load_sample
from wiremark.schema.limits import MAX_DEPTH, MAX_STRUCT_FIELDS
from wiremark.shapes import describe_shapes

pytestmark = pytest.mark.conformance

# XML cannot hold most control characters, and Go's package writes U+FFFD for them.
MAY_BE_LOSSY = {"go/encoding-xml"}


def assert_conforms(cells):
    for codec, cell in cells.items():
        if cell["floor"]:
            allowed = {"exact"}
        else:
            allowed = {"exact", "equivalent", *(["lossy"] if codec in MAY_BE_LOSSY else [])}
        assert cell["verdict"] in allowed, (codec, cell["reason"], cell["differences"])


@pytest.mark.parametrize(("relative", "select", "count"), list(listed_files()))
def test_shared_file(tmp_path, relative, select, count):
    path = shared_file(relative)
    selection = ["--select", select] if select else []
    outcome = wiremark("check", path, *selection, "--all", "--keep-bytes", output=tmp_path)
    assert_conforms(outcome.cells)
    assert {cell["records"] for cell in outcome.cells.values()} == {count}
    dataset = load_sample([str(path)], select=select)
    assert_wire_holds(outcome, [plain(dataset.schema, record) for record in dataset.records])
    assert_protobuf_sizes_agree(outcome)


@pytest.mark.parametrize("shape", describe_shapes())
def test_shape(tmp_path, shape):
    assert_conforms(wiremark("check", "--shape", shape, "--all", output=tmp_path).cells)


def check_wide_struct(folder, count, codecs):
    kinds = [7, "text", 0.5, True, 2**40, [1, 2], {"a": 1}]
    full = {f"f{n}": kinds[n % len(kinds)] for n in range(count)}
    records = [full, dict(list(full.items())[::2])] * 3
    sample = write_lines(folder / "wide.jsonl", records)
    outcome = wiremark("check", sample, "--codec", codecs, "--keep-bytes", output=folder)
    assert len(outcome.results["datasets"][0]["schema"]["properties"]) == count
    assert_wire_holds(outcome, records)
    return outcome.cells


def test_wide_struct(tmp_path):
    assert_conforms(check_wide_struct(tmp_path, 1_000, "*"))


def test_the_widest_struct_is_too_large_only_for_the_java_that_protoc_writes(tmp_path):
    # At the limit, Go takes minutes over the code that msgp generates.
    cells = check_wide_struct(tmp_path, MAX_STRUCT_FIELDS, "java/*,python/*,go/protobuf")
    cell = cells.pop("java/protobuf")
    assert (cell["verdict"], cell["stage"]) == ("failed", "build")
    assert "pb/Root.java" in cell["reason"]
    assert "code too large" in cell["reason"]
    assert cells["java/jdk"]["verdict"] == "exact"
    assert_conforms(cells)


def test_deepest_nesting(tmp_path):
    record = {"leaf": 1}
    for level in range(MAX_DEPTH - 1):
        record = [record] if level % 3 == 1 else {f"k{level}": record}
    sample = write_lines(tmp_path / "deep.jsonl", [record] * 2)
    assert_conforms(wiremark("check", sample, "--all", output=tmp_path).cells)


@pytest.mark.parametrize(
    "records",
    [["a", ""], [[1, 2], []], [1.5, -0.25], [1, "one", None], [{}, {}], [[{"a": None}], [None]]],
    ids=["strings", "lists", "floats", "mixed", "empty-structs", "sparse-lists"],
)
def test_roots_that_are_no_ordinary_struct(tmp_path, records):
    sample = write_lines(tmp_path / "roots.jsonl", records)
    outcome = wiremark("check", sample, "--all", "--keep-bytes", output=tmp_path)
    assert_conforms(outcome.cells)
    if None not in records:
        assert_wire_holds(outcome, records)
