"""google-java-format."""

from scripts.lint import sources
from wiremark.languages.catalog import languages
from wiremark.languages.java.toolchain.formatter import run_formatter


def lint(fix: bool) -> None:
    mode = ["--replace"] if fix else ["--dry-run", "--set-exit-if-changed"]
    run_formatter(languages()["java"].require_toolchain(), [*mode, *sources(".java")])
