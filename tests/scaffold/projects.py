"""Writing a scaffold, and using it as its README says."""

import importlib.util
import os
import re
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

from wiremark.languages.catalog import all_codecs, languages
from wiremark.languages.codec import Codec
from wiremark.request.inputs import Inputs
from wiremark.scaffolding.projects import write_projects

EXAMPLES = Path(__file__).parents[2] / "examples"


@dataclass
class Project:
    folder: Path
    codec: Codec

    def commands(self, heading):
        text = (self.folder / "README.md").read_text("utf-8").partition(f"## {heading}")[2]
        return re.search(r"```sh\n(.*?)```", text, re.DOTALL)[1]

    def shell(self, commands, given=b"", status=0):
        done = subprocess.run(
            ["sh", "-ec", commands],
            cwd=self.folder,
            env=self.environment(),
            input=given,
            capture_output=True,
        )
        said = (done.stdout[-3000:] + done.stderr[-6000:]).decode(errors="replace")
        assert bool(done.returncode) == bool(status), said
        return done.stderr if status else done.stdout

    def environment(self):
        """With what the README says must be installed. A language may add to it."""
        toolchain = languages()[self.codec.language].require_toolchain().path.parent
        found = {**os.environ, "PATH": f"{toolchain}{os.pathsep}{os.environ['PATH']}"}
        if importlib.util.find_spec(module := f"scaffold.for_{self.codec.language}"):
            found |= importlib.import_module(module).environment(self.codec, found)
        return found

    def build_and_test(self):
        self.shell(self.commands("Build and test"))
        return self

    def convert(self, way, given, status=0):
        command = self.commands("Convert JSON").partition(" encode ")[0]
        return self.shell(f"{command} {way}", given, status)

    def encode(self, lines):
        data, records, at = self.convert("encode", lines), [], 0
        while at < len(data):
            end = at + 4 + struct.unpack_from(">I", data, at)[0]
            records.append(data[at + 4 : end])
            at = end
        return records

    def decode(self, records):
        return self.convert("decode", b"".join(struct.pack(">I", len(r)) + r for r in records))


def scaffolded(codec_id, folder, sample=None, *, package=None, keep_values=False, **inputs):
    """Without the command's check of the codec, which would build a worker too."""
    codec = next(each for each in all_codecs() if each.id == codec_id)
    given = Inputs(sample and [str(sample)], **inputs)
    write_projects(given, [codec], folder, package, keep_values=keep_values)
    return Project(folder / codec.language, codec)
