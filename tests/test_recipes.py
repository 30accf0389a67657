"""The untimed commands of the recipes print what their pages show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from command import wiremark

ROOT = Path(__file__).parents[1]


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "examples/protobuf", tmp_path / "examples/protobuf")
    return tmp_path


def example(page):
    """The arguments of the page's command with a prompt, and the output under it."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    ((command, output),) = re.findall(r"^\$ wiremark (.*?)\n(.*?)```", text, re.S | re.M)
    return shlex.split(command), output


def test_the_sizes_for_a_proto_are_as_shown(clone):
    arguments, shown = example("already-protobuf.md")
    assert shown in wiremark(*arguments, cwd=clone).stdout


def test_the_unsafe_change_is_reported_as_shown(clone):
    arguments, shown = example("schema-changes.md")
    assert wiremark(*arguments, cwd=clone, status=1).stdout.startswith(shown)


def test_the_change_is_safe_with_the_old_integer_type(clone):
    proto = clone / "examples/protobuf/payment.proto"
    proto.write_text(proto.read_text().replace(" int64", " sint64"))
    arguments, _ = example("schema-changes.md")
    assert wiremark(*arguments, cwd=clone).stdout.startswith("Safe")
