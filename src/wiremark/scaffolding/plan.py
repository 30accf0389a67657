"""What a run is to publish: the codecs, the names and the schema, given what was there before."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wiremark.data.dataset import Dataset
from wiremark.data.model import Publication, Schema
from wiremark.errors import InputError
from wiremark.languages.codec import Codec
from wiremark.request.inputs import Inputs
from wiremark.scaffolding.alignment import aligned
from wiremark.scaffolding.changes import changes
from wiremark.scaffolding.dialect import require_readable
from wiremark.scaffolding.growth import grown
from wiremark.scaffolding.naming import publication, type_identifier
from wiremark.scaffolding.own_schema import OwnSchema, own_schema
from wiremark.scaffolding.publishing import with_readable_names, with_room
from wiremark.scaffolding.safety import UnsafeChange, faults, require_safe
from wiremark.scaffolding.state import State

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Plan:
    # One for each language of the folder.
    codecs: Sequence[Codec]
    # Its records are in the types that the projects will have.
    dataset: Dataset
    # Both are published. The second is for JSON codecs.
    schema: Schema
    json_schema: Schema
    own: OwnSchema | None

    @property
    def names(self) -> Publication:
        assert self.schema.published
        return self.schema.published

    def schema_for(self, codec: Codec) -> Schema:
        return self.json_schema if _is_json(codec) else self.schema


def plan_for(
    inputs: Inputs, codecs: Sequence[Codec], package: str | None, earlier: State | None
) -> Plan:
    """Without --schema, the type of `inputs` is the name that the root is to have."""
    type_name = None if inputs.schema_file else inputs.type_name
    dataset, *others = (
        replace(inputs, type_name=None) if type_name is not None else inputs
    ).datasets()
    if others:
        raise InputError("`scaffold` takes one sample or one shape")
    if own := own_schema(inputs, dataset):
        for codec in codecs:
            require_readable(inputs, dataset, own, codec)
    names = _names(dataset, own, package, type_name, earlier)
    if earlier:
        dataset = _after(earlier, dataset, own, codecs, names)
    schema, json_schema = (
        replace(with_room(each.schema), published=names)
        for each in (dataset, dataset.for_format("json"))
    )
    if not (earlier or own):
        json_schema = schema = replace(with_readable_names(schema, names.root), published=names)
    return Plan(codecs, dataset, schema, json_schema, own)


def _is_json(codec: Codec) -> bool:
    return codec.header.wire_format == "json"


def _names(
    dataset: Dataset,
    own: OwnSchema | None,
    package: str | None,
    type_name: str | None,
    earlier: State | None,
) -> Publication:
    own_package, own_root = own.names if own else ("", "")
    if own_package and package is not None:
        raise InputError(f"--package: your schema has its own, {own_package}")
    if own_root and type_name is not None:
        raise InputError(f"--type: the file's schema names its records {own_root}")
    names = publication(own_root or dataset.name, package, type_name)
    if before := earlier and earlier.schema.published:
        for flag, asked, kept in (
            ("--package", package, before.package),
            ("--type", type_name, before.root),
        ):
            if asked not in (None, kept):
                raise InputError(f"{flag}: this folder has {kept}; for another, give another -o")
        names = before
    return Publication(own_package or names.package, type_identifier(own_root or names.root))


def _after(
    earlier: State,
    dataset: Dataset,
    own: OwnSchema | None,
    codecs: Sequence[Codec],
    names: Publication,
) -> Dataset:
    """The dataset in the next version of the folder's schema."""
    if (earlier.copy and earlier.copy.idl) != (own and own.copy.idl):
        source = f"the schema {earlier.copy.main}" if earlier.copy else "a sample alone"
        raise InputError(f"this folder was written from {source}; give the like, or another -o")
    # Only a format that was there has records to stay true to.
    in_use = [each for each in codecs if each.header.wire_format in earlier.codecs.values()]
    described = [each for each in in_use if own and own.describes(each)]
    is_edited = bool(own and earlier.copy and own.copy != earlier.copy)
    if own and earlier.copy and is_edited and described:
        if causes := faults(earlier.copy.loaded(), own.given):
            raise UnsafeChange(causes)
        _log.info("your schema has changed, and its library reads old and new records both ways")

    def next_version(before: Schema, data: Dataset, bound: list[Codec]) -> Dataset:
        base = before
        if own:
            if not bound:
                return data
            has_avro_order = own.copy.idl == "avro" and any(map(own.describes, codecs))
            base = aligned(before, data.schema, own.given, may_reorder=not has_avro_order)
        data = grown(base, data, names.root)
        found = changes(before, data.schema)
        require_safe(before, replace(data.schema, published=names), found, bound, is_ours=not own)
        for each in found:
            _log.info("%s", each)
        if found and bound:
            _warn_of_old_readers(bound)
        return data

    # A JSON Schema leaves some types and fields to the sample, and those must stay too.
    is_left_open = bool(own and own.copy.idl == "json" and not is_edited)
    bound = [each for each in in_use if is_left_open or each not in described]
    if not own:
        return next_version(earlier.schema, dataset, bound)
    usual = next_version(earlier.schema, dataset, [each for each in bound if not _is_json(each)])
    form = next_version(
        earlier.json_schema, dataset.for_format("json"), list(filter(_is_json, bound))
    )
    return replace(usual, json_form=(form.schema, form.records))


def _warn_of_old_readers(codecs: Sequence[Codec]) -> None:
    if any(each.header.idl == "avro" for each in codecs):
        _log.warning("an Avro reader needs the writer's schema, so keep the earlier one")
    if any(each.header.keys for each in codecs):
        _log.warning("update the readers first, as they may refuse a new key or symbol")
