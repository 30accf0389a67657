"""rustfmt."""

from scripts.lint import sources
from wiremark.languages.catalog import languages
from wiremark.languages.rust.toolchain.rustfmt import rustfmt


def lint(fix: bool) -> None:
    rustfmt(languages()["rust"].require_toolchain(), sources(".rs"), check=not fix)
