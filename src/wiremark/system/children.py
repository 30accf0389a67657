"""Child processes that never outlive wiremark."""

import os
import re
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from wiremark.errors import BuildError
from wiremark.system.signals import STOPPING

_STEP_TIMEOUT_SECONDS = 900
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Lines that say what is wrong, the surest kind first.
_DIAGNOSTICS = (
    # GCC, Clang, javac and the C# compiler; rustc, once its place is put first; javac under Maven.
    re.compile(r"^\S.*[:(]\d+[\d,:)]* (fatal )?error\b|^\[ERROR\] .+:\[\d+"),
    # An exception in Python or Node.
    re.compile(r"^[\w.]+Error: "),
    # Go, which does not say "error".
    re.compile(r"^\S.*\.go:\d+"),
    # A linker, whose driver then adds an "error" that says nothing.
    re.compile(r"undefined reference to"),
    # A compiler that has no place to name, as for a missing file, within what pip prints.
    re.compile(r"\bfatal error: "),
)
_PLACE_BELOW = re.compile(r"^(error\b.*)\n +--> (.+)$", re.MULTILINE)
_live: set["Child"] = set()
_refusing = threading.Event()


class Child:
    """A command in a process group of its own, led by a shell that guards it.

    The guard waits on a pipe that only wiremark holds. However wiremark ends, even by SIGKILL, the
    pipe closes and the guard kills the group: the command and whatever that started.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        cwd: Path | None,
        env: Mapping[str, str] | None,
        stdin: int,
        stderr: int | IO[bytes],
    ) -> None:
        if _refusing.is_set():
            raise KeyboardInterrupt
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", "read _; kill -s KILL 0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        try:
            self.process = subprocess.Popen(
                command,
                cwd=cwd,
                env=env,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=stderr,
                bufsize=0,
                process_group=self._guard.pid,
            )
        except BaseException:
            self._guard.communicate()
            raise
        _live.add(self)

    def kill(self) -> None:
        # Until the guard is reaped, its id cannot have passed to another process.
        if self._guard.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._guard.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        _live.discard(self)
        for process in (self.process, self._guard):
            process.wait()
            for pipe in (process.stdin, process.stdout):
                if pipe:
                    pipe.close()


@contextmanager
def all_ended() -> Iterator[None]:
    """Kill every child and start none in the block, so that threads which need one return."""
    _refusing.set()
    for child in list(_live):
        child.kill()
    yield
    # Not after a second Ctrl-C, which leaves those threads running.
    _refusing.clear()


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends, so that what it updates is never left half done."""
    # Signals reach the main thread alone.
    is_main = threading.current_thread() is threading.main_thread()
    # None stands for a handler that Python did not set, and so could not put back.
    left_alone = (signal.SIG_IGN, None)
    stopping = [each for each in STOPPING if is_main and signal.getsignal(each) not in left_alone]
    received: list[int] = []
    handlers = [signal.signal(each, lambda n, _: received.append(n)) for each in stopping]
    try:
        yield
    finally:
        for each, handler in zip(stopping, handlers, strict=True):
            signal.signal(each, handler)
    if received:
        signal.raise_signal(received[0])


def run_step(
    what: str,
    command: Sequence[object],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    seconds: int = _STEP_TIMEOUT_SECONDS,
) -> str:
    """Run a build step with `env` added to the user's environment, and return what it printed."""
    try:
        child = Child(
            [str(word) for word in command],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
        )
    except OSError as error:
        raise BuildError(f"{what}: cannot run {command[0]}: {error.strerror}") from error
    try:
        printed, _ = child.process.communicate(timeout=seconds)
    except subprocess.TimeoutExpired as error:
        raise BuildError(f"{what}: not done after {seconds} s") from error
    finally:
        child.close()
    output = _COLOUR_CODE.sub("", printed.decode(errors="replace"))
    if child.process.returncode != 0:
        raise BuildError(f"{what}: {_gist(output)}", log=output)
    return output


def _gist(output: str) -> str:
    """The line of a failed step's output that most likely says why."""
    output = _PLACE_BELOW.sub(r"\2: \1", output)
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    diagnostics = [line for kind in _DIAGNOSTICS for line in lines if kind.search(line)]
    errors = [line for line in lines if "error" in line.lower() and not line.startswith("WARN")]
    # A line that starts with # only names the package being compiled.
    others = [line for line in lines if not line.startswith("#") and "downloading" not in line]
    return (diagnostics or errors or others or ["it printed nothing"])[0]
