"""Where `report` and `compare` put what they make."""

import sys
from collections.abc import Sequence
from pathlib import Path

from wiremark.errors import InputError
from wiremark.results.files import RESULTS_FILE


def write_out(made: str | bytes, file: Path | None, inputs: Sequence[Path]) -> None:
    """To the file, unless it holds the results that were read, or else to standard output."""
    content = made.encode() if isinstance(made, str) else made
    if file is None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    read = [each for path in inputs for each in (path, path / RESULTS_FILE)]
    try:
        if file.is_file() and any(each.exists() and file.samefile(each) for each in read):
            raise InputError(f"-o: {file} holds the results themselves; choose another file")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from error
