"""Tools complain of the copies in the cache. This tells it again of the user's own files."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from wiremark.errors import BuildError

# A line's number after a file's name: by Python, by the C# compiler, by Maven, and by the others.
_LINE = r'(?:", line |\(|:\[|:)(\d+)'
_DIAGNOSTIC = re.compile(r"\.[a-z]+[:(]\d+[\d,:)]*: ")
# A warning, or another error than the one in the reason.
_ASIDE = re.compile(r"[\d)]: (\w*[Ww]arning|error)\b")
# How GCC, Clang and rustc lead from an error elsewhere back to its cause, the most exact way first.
_LEADS = ("required from here", "requested here", "required from", " from ", " ::: ")


@dataclass(frozen=True)
class Origins:
    build_folder: Path = Path()
    # The file that each is a copy of, by its path in the build folder.
    files: Mapping[str, Path] = field(default_factory=dict)
    # The same for whole folders, by their absolute paths.
    folders: Mapping[Path, Path] = field(default_factory=dict)

    @contextmanager
    def retelling(self) -> Iterator[None]:
        try:
            yield
        except BuildError as error:
            log = self.retold(error.log)
            raise BuildError(self.located(self.retold(str(error)), log), log) from error

    def retold(self, text: str) -> str:
        """With the original's absolute path in place of each copy's."""
        originals = {copy: str(folder) for copy, folder in self._folders()}
        for start in ("", "./", f"{self.build_folder}/", f"{self.build_folder.resolve()}/"):
            originals |= {start + name: str(file.absolute()) for name, file in self.files.items()}
        if not originals:
            return text
        copies = "|".join(map(re.escape, sorted(originals, key=len, reverse=True)))
        whole = rf"(?:(?<![\w./-])|(?<=-I))(?:{copies})(?!\w)"
        return re.sub(whole, lambda match: originals[match[0]], text)

    def _folders(self) -> list[tuple[str, Path]]:
        """Each copy as a tool may spell it, which is from the build folder for some."""
        return [
            (spelling, folder)
            for copy, folder in self.folders.items()
            for spelling in (
                str(copy),
                str(copy.resolve()),
                os.path.relpath(copy, self.build_folder),
            )
        ]

    def located(self, reason: str, log: str) -> str:
        """A retold reason, led by the place in a codec's file that its retold log blames."""
        paths = "|".join(re.escape(str(file.absolute())) for file in self.files.values())
        place = re.compile(f"({paths}){_LINE}")
        if not paths or place.search(reason):
            return reason
        lines = [
            line for line in log.splitlines() if place.search(line) and not _ASIDE.search(line)
        ]
        if _DIAGNOSTIC.search(reason):
            lines = [line for lead in _LEADS for line in lines if lead in line]
        elif calls := [line for line in lines if line.lstrip().startswith('File "')]:
            # Python alone prints the innermost call last.
            lines = calls[-1:]
        found = place.search(lines[0]) if lines else None
        return f"{found[1]}:{found[2]}: {reason}" if found else reason
