"""gofmt, which comes with Go."""

from pathlib import Path

from wiremark.system.children import run_step
from wiremark.system.tools import Installed


def gofmt(go: Installed, *arguments: str | Path) -> str:
    program = Path(run_step("go env", [go.path, "env", "GOROOT"]).strip(), "bin", "gofmt")
    return run_step("gofmt", [program, *arguments])
