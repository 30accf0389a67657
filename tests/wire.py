"""Reading what a codec wrote with another library, since a round trip hides a renamed key."""

import json

import msgpack
from samples.inferred import without_nulls

_READERS = {"json": json.loads, "msgpack": msgpack.unpackb}


def assert_wire_holds(outcome, expected):
    """Codecs that claim to write the sample's own keys and shapes must do so."""
    plain = {
        codec: _READERS[cell["wire_format"]]
        for codec, cell in outcome.cells.items()
        if cell["wire_format"] in _READERS and cell["verdict"] == "exact" and not cell["notes"]
    }
    assert plain
    for codec, read in plain.items():
        written = [read(data) for data in outcome.kept_bytes(codec)]
        assert without_nulls(written) == without_nulls(expected), codec


def assert_protobuf_sizes_agree(outcome):
    cells = outcome.cells.values()
    sizes = {cell["size"]["raw"] for cell in cells if cell["wire_format"] == "protobuf"}
    assert len(sizes) == 1
