"""The formatter."""

from collections.abc import Iterable
from pathlib import Path

from wiremark.languages.node.toolchain.npm import cached_package
from wiremark.system import tools
from wiremark.system.children import run_step

PRETTIER = "prettier@3.10.3"
PRINT_WIDTH = 100


def prettier(node: tools.Installed, files: Iterable[Path], *options: str, fix: bool) -> None:
    program = cached_package(PRETTIER, node) / "bin" / "prettier.cjs"
    flags = ["--no-config", "--no-editorconfig", f"--print-width={PRINT_WIDTH}"]
    # Or it would skip what the working folder's .gitignore names.
    flags += ["--ignore-path=", "--write" if fix else "--check"]
    run_step("prettier", [node.path, program, *flags, *options, *files])
