"""Samples, and the plan that a run makes of them before any language has a part."""

import json
from dataclasses import replace

from command import write_lines
from scaffold.projects import EXAMPLES

from wiremark.languages.catalog import all_codecs
from wiremark.request.inputs import Inputs
from wiremark.scaffolding.idls import written_idl
from wiremark.scaffolding.plan import plan_for
from wiremark.scaffolding.state import STATE_FILE, State, read_state, state_text

EVENTS = EXAMPLES / "events.jsonl"
CODECS = {each.id: each for each in all_codecs()}


def events():
    return [json.loads(line) for line in EVENTS.read_text("utf-8").splitlines()]


def idl_text(plan, idl):
    return next(iter(written_idl(idl, plan.schema, {}).values()))


class Runs:
    """One after another into a folder, of which only the state is written."""

    def __init__(self, folder, *codec_ids):
        self.folder, self.codecs = folder, [CODECS[each] for each in codec_ids]

    def __call__(self, records=None, package=None, **inputs):
        given = Inputs(**inputs)
        if records is not None:
            given = replace(
                given, samples=[str(write_lines(self.folder / "events.jsonl", records))]
            )
        plan = plan_for(given, self.codecs, package, read_state(self.folder))
        formats = {each.id: each.header.wire_format for each in self.codecs}
        state = State(formats, plan.schema, plan.json_schema, plan.own and plan.own.copy, {})
        (self.folder / STATE_FILE).write_text(state_text(state))
        assert read_state(self.folder) == state
        return plan
