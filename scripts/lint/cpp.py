"""clang-format."""

from scripts.lint import sources
from wiremark.languages.cpp.toolchain.formatter import clang_format


def lint(fix: bool) -> None:
    mode = ["-i"] if fix else ["--dry-run", "--Werror"]
    clang_format(*mode, *sources(".cpp", ".h"))
