"""The functions that the package offers."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from command import TEST_CODECS, family_with, needs, wait_for

import wiremark


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    needs("python")
    monkeypatch.chdir(tmp_path)


def test_a_run_from_any_thread_gives_rows_and_a_file_that_loads(sample, capfd):
    asked = {"codecs": "python/json", "effort": "quick", "ops": ["encode"], "output": "out"}
    with ThreadPoolExecutor() as pool:
        results = pool.submit(wiremark.run, sample, **asked).result()
    assert wiremark.load_results("out") == results
    rows = {row["codec"]: row for row in wiremark.rows(results)}
    assert rows.keys() == {"python/json", "python/floor"}
    assert rows["python/json"]["ns_low"] < rows["python/json"]["ns"]
    assert capfd.readouterr() == ("", "")


def test_without_an_output_folder_nothing_is_left_behind(tmp_path):
    limit = sys.getrecursionlimit()
    results = wiremark.check(shapes="user", codecs=["python/json"])
    assert [(cell.verdict, cell.ops) for cell in results.cells] == [("exact", {})] * 2
    assert not list(tmp_path.iterdir())
    assert sys.getrecursionlimit() == limit


def test_ctrl_c_is_raised_and_the_next_call_works(sample):
    def interrupt():
        wait_for(lambda: family_with(psutil.Process(), "sleep"))
        os.kill(os.getpid(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        wiremark.check(sample, codec_paths=TEST_CODECS, codecs="python/hangs")
    signal.signal(signal.SIGINT, before)
    assert wiremark.check(sample, codecs="python/json").complete


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: wiremark.run(), "give a sample"),
        (lambda: wiremark.run("gone.json"), "gone.json"),
        (lambda: wiremark.run(shapes="user", effort="huge"), "thorough"),
        (lambda: wiremark.check(shapes="user", lang="cobol"), "cobol"),
        (lambda: wiremark.load_results("gone"), "gone"),
    ],
)
def test_bad_input_is_an_input_error(call, cause):
    with pytest.raises(wiremark.InputError, match=cause):
        call()


def test_every_offered_name_exists_and_importing_the_package_loads_nothing():
    assert all(getattr(wiremark, name) for name in wiremark.__all__)
    script = "import sys, wiremark; print([m for m in sys.modules if m.startswith('wiremark.')])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
