"""Nothing of the user's is overwritten or deleted."""

import json

import pytest

from wiremark.errors import InputError
from wiremark.scaffolding import folder
from wiremark.scaffolding.folder import File, carry_out, files_under, planned
from wiremark.scaffolding.state import read_state

FIRST = {"a/same": File(b"1"), "a/run": File(b"2", is_executable=True), "old/gone": File(b"3")}
OURS = {name: each.digest for name, each in FIRST.items()}
SECOND = FIRST | {"a/run": File(b"4", is_executable=True), "old/gone": None, "b/c/new": File(b"5")}


@pytest.fixture
def out(tmp_path):
    carry_out(tmp_path / "out", planned(tmp_path / "out", FIRST, {}))
    assert files_under(tmp_path / "out") == FIRST
    return tmp_path / "out"


def test_only_our_own_files_change(out):
    (out / "a/same").write_text("edited")
    (out / "a/mine").write_text("mine")
    carry_out(out, planned(out, SECOND, OURS))
    contents = {name: each.content for name, each in files_under(out).items()}
    assert contents == {"a/same": b"edited", "a/mine": b"mine", "a/run": b"4", "b/c/new": b"5"}
    assert not (out / "old").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a/run", "a/run was edited"),
        ("old/gone", "old/gone was edited"),
        ("b/c/new", "b/c/new was not written by"),
        ("b/c", "b/c is in the way"),
        ("b/c/new/deeper", "b/c/new is in the way"),
    ],
)
def test_a_file_of_the_users_that_must_change_is_refused(out, name, cause):
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text("mine")
    with pytest.raises(InputError, match=cause):
        planned(out, SECOND, OURS)


@pytest.mark.parametrize("name", ["b", "a/run"])
def test_no_link_is_followed(out, tmp_path, name):
    (out / name).unlink(missing_ok=True)
    (out / name).symlink_to(tmp_path if name == "b" else tmp_path / "absent")
    with pytest.raises(InputError, match=f"{name} is a link"):
        planned(out, SECOND, OURS)


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_a_failure_leaves_the_folder_as_it_was(out, monkeypatch, failure):
    write_new = folder.write_new

    def failing(path, content):
        if path.name == "last":
            raise failure
        write_new(path, content)

    monkeypatch.setattr(folder, "write_new", failing)
    before = sorted(out.rglob("*"))
    with pytest.raises(failure):
        carry_out(out, planned(out, SECOND | {"d/last": File(b"6")}, OURS))
    assert (files_under(out), sorted(out.rglob("*"))) == (FIRST, before)


STATE = {"format": "wiremark-scaffold/1", "codecs": {}, "files": {}, "own_schema": None}
STATE |= {"schema": {"Schema": {}}, "json_schema": None}


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ([], "Expected"),
        (STATE, "structs"),
        (STATE | {"files": {"../x": "0"}}, "outside the folder"),
    ],
)
def test_a_state_that_is_not_ours_is_refused(tmp_path, state, cause):
    (tmp_path / "scaffold.json").write_text(json.dumps(state))
    with pytest.raises(InputError, match=f"is damaged.*{cause}"):
        read_state(tmp_path)
