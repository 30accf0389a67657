import os
import subprocess
import sys

import pytest
from command import COMMAND, TEST_CODECS


def offered(line):
    words = ["wiremark", *line.split(" ")]
    asked = {"COMP_WORDS": "\n".join(words), "COMP_CWORD": str(len(words) - 1)}
    env = os.environ | asked | {"_WIREMARK_COMPLETE": "complete_bash"}
    done = subprocess.run(COMMAND, env=env, capture_output=True, text=True, check=True)
    assert not done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("me", ["merge"]),
        ("check --lang go,j", ["go,java"]),
        ("check --lang cpp,c", ["cpp,csharp"]),
        ("check --codec go/cbor,python/orj", ["go/cbor,python/orjson"]),
        ("check --codec-path nowhere --codec go/cb", ["go/cbor"]),
        ("run --shape all", ["all-types"]),
        ("run --show alloc,co", ["alloc,compression", "alloc,cold"]),
        ("report out --format g", ["gobench", "github"]),
        ("study java", ["java-basics"]),
        ("study dubbo --effort q", ["quick"]),
        ("run --effort t", ["thorough"]),
        ("schema --as r", ["rust"]),
        ("scaffold --codec go/cb", ["go/cbor"]),
        # So that the shell offers files.
        ("run ", []),
        ("merge a -o ", []),
        ("study ./my", []),
    ],
)
def test_values_are_offered(line, expected):
    assert offered(line) == expected


def test_codecs_follow_the_flags_before_them():
    shipped = offered("run --lang python --codec ")
    assert {codec.partition("/")[0] for codec in shipped} == {"python"}
    assert set(offered(f"run --lang python --codec-path {TEST_CODECS} --codec ")) > set(shipped)


def test_bash_installs_and_uses_it(tmp_path):
    program = tmp_path / "wiremark"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m wiremark "$@"\n')
    program.chmod(0o755)
    script = """
        wiremark --install-completion >&2 && . ~/.bashrc && complete -p wiremark
        COMP_WORDS=(wiremark run --lang ru) COMP_CWORD=3
        _wiremark_completion wiremark && echo "${COMPREPLY[@]}"
    """
    env = os.environ | {"HOME": str(tmp_path), "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout.splitlines() == [
        "complete -o default -F _wiremark_completion wiremark",
        "rust",
    ], done.stderr
