"""The scaffold of every core codec, and of every codec that `choose` can pick by default."""

import json
import re

import pytest
from command import LANGUAGES
from scaffold.projects import scaffolded
from scaffold.samples import CODECS, EVENTS, events

from wiremark.execution.toolchains import out_of_reach
from wiremark.request.inputs import Inputs
from wiremark.request.request import Request
from wiremark.scaffolding.checking import checked
from wiremark.scaffolding.folder import files_under
from wiremark.timing.progress import Progress

pytestmark = pytest.mark.conformance

NUMBERED_NAME = re.compile(r"\b(?:[MET]\d+|(?:lift|lower)_?\d+|f[1-9])\b")
# What generators and package managers write, in which such words are no names.
NOT_OUR_CODE = re.compile(r"\.jsonl$|lock|\.sum$|_pb2\.|\.pb\.go$")


def is_served(codec):
    header = codec.header
    is_marked = header.unsafe or header.unmaintained or header.fixed_schema or header.lacks
    return not codec.is_floor and (header.core or not is_marked)


SERVED = list(filter(is_served, CODECS.values()))


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def decoded(project, records):
    return [without_nulls(json.loads(line)) for line in project.decode(records).splitlines()]


def require_kept_data(results, codec):
    cell = next(each for each in results.cells if each.codec == codec.id)
    if not cell.kept_data:
        assert not codec.header.core and cell.stage != "build", cell.reason
        pytest.skip(f"{codec.id} is {cell.verdict} on this sample, so it is refused")
    return cell


def assert_ordinary(folder):
    for path, file in files_under(folder).items():
        if "/" in path:
            text = f"{path}\n{file.content.decode(errors='replace')}"
            assert "wiremark" not in text.lower(), path
            code = re.sub(r'"(?:\\.|[^"\\\n])*"', "", text)
            assert NOT_OUR_CODE.search(path) or not NUMBERED_NAME.findall(code), path


# By format, so that each codec is checked and built once, however the tests are shared out.
@pytest.mark.parametrize("wire_format", sorted({each.header.wire_format for each in SERVED}))
def test_the_scaffolds_of_a_format(tmp_path, subtests, wire_format):
    codecs = [
        each
        for each in SERVED
        if each.header.wire_format == wire_format and each.language in LANGUAGES
    ]
    for name in (absent := out_of_reach(codecs)):
        with subtests.test(name):
            pytest.skip(f"the registry of {name} is out of reach")
    if not (codecs := [each for each in codecs if each.id not in absent]):
        pytest.skip(f"none of {', '.join(LANGUAGES)} has a {wire_format} library here")
    (dataset,) = Inputs([str(EVENTS)]).datasets()
    results = checked(dataset, codecs, Request(command="choose", timed=False), Progress())
    projects, written = {}, {}
    for codec in codecs:
        with subtests.test(codec.id):
            cell = require_kept_data(results, codec)
            project = scaffolded(codec.id, tmp_path / codec.id, EVENTS)
            assert_ordinary(tmp_path / codec.id)
            records = project.build_and_test().encode(EVENTS.read_bytes())
            projects[codec.id], written[codec.id] = project, tuple(records)
            assert decoded(project, records) == events()
            assert sum(map(len, records)) / len(records) == pytest.approx(cell.size.raw, abs=0.01)
    for reader, project in projects.items():
        # Many libraries write the same bytes, and each run of a converter may start a JVM.
        writers = {
            written[each.writer]: each.writer
            for each in results.reads
            if each.reader == reader and each.kept_data and each.writer in written
            if CODECS[each.writer].language != project.codec.language
        }
        for records, writer in writers.items():
            with subtests.test(f"{reader} reads {writer}"):
                assert decoded(project, records) == events()
