"""prettier."""

from scripts.lint import sources
from wiremark.languages.catalog import languages
from wiremark.languages.node.toolchain.prettier import prettier


def lint(fix: bool) -> None:
    prettier(languages()["node"].require_toolchain(), sources(".js"), fix=fix)
