"""A schema that the user brought, which is the scaffold's schema as it stands."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from wiremark.codegen.idl.proto_source import proto_source
from wiremark.codegen.naming import identifier, snake
from wiremark.data.dataset import Dataset
from wiremark.data.given import GivenSchema, Source
from wiremark.data.importers import load_schema
from wiremark.data.importers.files import is_file, read_bytes
from wiremark.errors import InputError
from wiremark.languages.codec import Codec
from wiremark.request.inputs import Inputs
from wiremark.scaffolding.folder import is_inside
from wiremark.scaffolding.idls import IdlFiles, idl_of
from wiremark.scaffolding.own_avro import whole_avro_text
from wiremark.system.scratch import scratch_folder

_IDLS = {"protobuf": "proto", "avro": "avro", "json": "json"}


class Copy(msgspec.Struct, frozen=True):
    """Its files. The state keeps them too, as the user may edit those of the schema folder."""

    idl: str
    main: str
    type_name: str | None
    # Bytes that are not UTF-8 are escaped as surrogates.
    files: dict[str, str]

    def write(self, folder: Path) -> None:
        for name, text in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode(errors="surrogateescape"))

    def loaded(self) -> GivenSchema:
        with scratch_folder() as scratch:
            self.write(scratch)
            return load_schema(scratch / self.main, self.type_name, [scratch])


@dataclass(frozen=True)
class OwnSchema:
    given: GivenSchema
    source: Source
    copy: Copy

    @property
    def names(self) -> tuple[str, str]:
        """Its package and the name of its root; either is empty if it declares none."""
        root = self.source.root
        if self.copy.idl == "proto":
            return root.file.package, root.name
        if self.copy.idl == "json":
            return "", self.source.root_name or ""
        name = root.get("name", "") if isinstance(root, dict) else root
        package, _, short = (name if name in list(self.source.named) else "").rpartition(".")
        return package, short

    def describes(self, codec: Codec) -> bool:
        return idl_of(codec) == self.copy.idl

    def idl_files(self) -> IdlFiles:
        """What a project is built from: the copy's files, or a form of them that tools can read."""
        texts = {
            PurePosixPath(name): text.encode(errors="surrogateescape").decode(
                "utf-8-sig", "replace"
            )
            for name, text in self.copy.files.items()
        }
        if self.copy.idl == "avro":
            whole = whole_avro_text(self.source, next(iter(texts.values())))
            stem = identifier(self.names[1], snake, "record")
            return {PurePosixPath(f"{stem}.whole.avsc"): whole} if whole else texts
        if self.copy.main.lower().endswith(".proto"):
            return texts
        files = _with_imports(self.source.root.file)
        if not all(is_inside(each.name) for each in files):
            raise InputError(f"{self.copy.main}: a file of the set has no relative path")
        return {PurePosixPath(each.name): proto_source(each) for each in files}


def own_schema(inputs: Inputs, dataset: Dataset) -> OwnSchema | None:
    include = [each.resolve() for each in inputs.include or ()]
    if path := inputs.schema_file:
        given = load_schema(path, inputs.type_name, include)
        assert given.source
        return OwnSchema(given, given.source, _copy(given.source, path, include, inputs.type_name))
    embedded = dataset.embedded
    if not (embedded and embedded.source and (text := embedded.source.text)):
        return None
    name = identifier(embedded.source.root["name"].rpartition(".")[2], snake, "record") + ".avsc"
    return OwnSchema(embedded, embedded.source, Copy("avro", name, None, {name: text}))


def _copy(source: Source, path: Path, include: Sequence[Path], type_name: str | None) -> Copy:
    idl = _IDLS[source.format]
    if idl == "proto":
        type_name = source.root.full_name
    if path.suffix.lower() == ".proto":
        return _read(idl, type_name, _proto_paths(source.root.file, path.resolve(), include))
    for paths in _layouts(path, source.others, include):
        copy = _read(idl, type_name, paths)
        with suppress(InputError):
            copy.loaded()
            return copy
    raise InputError(
        f"{path.name}: its references would not hold in a copy; "
        "put the files that it refers to beside it"
    )


def _read(idl: str, type_name: str | None, paths: Mapping[str, Path]) -> Copy:
    files = {name: read_bytes(it).decode(errors="surrogateescape") for name, it in paths.items()}
    return Copy(idl, next(iter(files)), type_name, files)


def _with_imports(file: Any) -> list[Any]:
    files = [file]
    for each in files:
        files += [it for it in each.dependencies if it not in files]
    return [each for each in files if each is file or not each.name.startswith("google/protobuf/")]


def _proto_paths(file: Any, path: Path, include: Sequence[Path]) -> dict[str, Path]:
    """In the order in which protoc was told to look."""
    own = [] if any(each in path.parents for each in include) else [path.parent]
    roots = [*own, *include, *path.parents]
    return {
        each.name: next(root / each.name for root in roots if is_file(root / each.name))
        for each in _with_imports(file)
    }


def _layouts(
    path: Path, others: Sequence[Path], include: Sequence[Path]
) -> Iterator[dict[str, Path]]:
    """First with the files of -I beside the schema, and then as the files lie to each other."""
    folder = path.parent.resolve()
    paths = [folder / path.name, *(each.resolve() for each in others)]

    def moved(file: Path) -> Path:
        root = next((each for each in (folder, *include) if each in file.parents), None)
        return folder / file.relative_to(root) if root else file

    for places in (list(map(moved, paths)), paths):
        top = os.path.commonpath([each.parent for each in places])
        layout = {at.relative_to(top).as_posix(): it for at, it in zip(places, paths, strict=True)}
        if len(layout) == len(set(paths)):
            yield layout
