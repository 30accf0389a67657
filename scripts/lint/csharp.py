"""The SDK's whitespace formatter."""

import os
from pathlib import Path

from scripts.lint import sources
from wiremark.languages.catalog import languages
from wiremark.languages.csharp.toolchain.dotnet import format_whitespace


def lint(fix: bool) -> None:
    dotnet = languages()["csharp"].require_toolchain().path
    format_whitespace(dotnet, Path(os.path.commonpath(sources(".cs"))), only_check=not fix)
