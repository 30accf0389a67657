import os
import subprocess
import sys

import pytest
from command import wiremark

from wiremark.errors import InputError
from wiremark.system.cache import COMPLETE, LEASE, ensure, folder_for
from wiremark.system.pruning import prune, pruning_afterwards, size_limit, size_of_builds

MB = 10**6


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WIREMARK_CACHE", str(tmp_path))
    return tmp_path


def made(name, area="builds"):
    return ensure(folder_for(area, name, 0), lambda to: (to / "file").write_bytes(bytes(MB)))


def used_in_turn(*names):
    folders = list(map(made, names))
    for when, folder in enumerate(folders):
        os.utime(folder / COMPLETE, (when, when))
    LEASE.release()
    return folders


def test_those_used_longest_ago_go_first_and_a_use_counts():
    a, b, c, d = used_in_turn("a", "b", "c", "d")
    made("a")
    LEASE.release()
    prune(2 * MB)
    assert [each.exists() for each in (a, b, c, d)] == [True, False, False, True]
    assert size_of_builds() == 2 * MB


def test_a_run_keeps_its_own_builds_and_leaves_no_lease(cache, monkeypatch):
    (old,) = used_in_turn("old")
    monkeypatch.setenv("WIREMARK_CACHE_LIMIT", "0MB")
    with pruning_afterwards():
        own = made("own")
    assert (old.exists(), own.exists()) == (False, True)
    assert not list((cache / "leases").iterdir())


def test_what_another_process_uses_stays_until_that_process_is_gone():
    (folder,) = used_in_turn("shared")
    code = "from wiremark.system.cache import *; ensure(folder_for('builds', 'shared', 0), None)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", f"{code}; print(); input()"], **pipes) as other:
        other.stdout.readline()
        prune(0)
        assert (folder / "file").exists()
        other.kill()
    prune(0)
    assert not folder.exists()


def test_a_checkout_goes_with_what_was_fetched_for_it_but_libraries_and_strangers_stay(cache):
    library, fetched = made("library", "dependencies"), made("own", "dependencies")
    copy, stranger = cache / "checkouts" / fetched.name, cache / "builds" / "notes"
    for folder in (copy, stranger):
        folder.mkdir(parents=True)
    LEASE.release()
    prune(0)
    assert [each.exists() for each in (library, stranger, fetched, copy)] == [1, 1, 0, 0]


def test_a_build_of_an_earlier_release_is_counted_though_its_mark_is_empty():
    (folder,) = used_in_turn("old")
    (folder / COMPLETE).write_text("")
    assert size_of_builds() == MB


@pytest.mark.parametrize(("typed", "size"), [("500mb", 500 * MB), (" 1.5 G", 1500 * MB)])
def test_the_limit_is_read_as_people_type_it(monkeypatch, typed, size):
    monkeypatch.setenv("WIREMARK_CACHE_LIMIT", typed)
    assert size_limit() == size


def test_a_limit_with_no_unit_is_refused(monkeypatch):
    monkeypatch.setenv("WIREMARK_CACHE_LIMIT", "10")
    with pytest.raises(InputError, match="such as 500MB"):
        size_limit()


def test_doctor_shows_the_size():
    used_in_turn("a", "b")
    shown = " ".join(wiremark("doctor").stdout.split())
    assert "builds take 2.00 MB; their limit is 2.00 GB" in shown
