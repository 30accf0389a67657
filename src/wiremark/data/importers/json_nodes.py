"""The objects of a JSON Schema, and the references between them. Nothing is fetched."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import msgspec
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012, specification_with

from wiremark.data.importers.draft import Place
from wiremark.data.importers.files import YAML_SUFFIXES, documents_near, is_file, read_document
from wiremark.data.importers.json_keywords import Keywords, defining_keywords
from wiremark.errors import InputError

if TYPE_CHECKING:
    from referencing._core import Resolver

# What the resolver raises on a document that is not shaped like a schema.
_MALFORMED = (AttributeError, TypeError, ValueError)
_SUFFIXES = (".json", *YAML_SUFFIXES)
_TRUE: dict[str, Any] = {}
_FALSE: dict[str, Any] = {"enum": []}


@dataclass(frozen=True, eq=False)
class Node:
    """One schema object. There is one Node for each, so identity is equality."""

    source: dict[str, Any]
    keywords: Keywords
    defining: set[str]
    resolver: Resolver[Any]


class Nodes:
    def __init__(self, document: dict[str, Any], path: Path, include: Sequence[Path]) -> None:
        self._path, self._include = path.absolute(), include
        self._nodes: dict[int, Node] = {}
        self._specification = specification_with(str(document.get("$schema")), default=DRAFT202012)
        resource = self._specification.create_resource(document)
        self._files = {self._path.resolve(): resource}
        try:
            self._uri = urldefrag(urljoin(self._path.as_uri(), resource.id() or "")).url
            registry: Registry[Any] = Registry(retrieve=self._sibling)  # type: ignore[call-arg]
            registry = registry.with_resource(self._uri, resource).crawl()
        except _MALFORMED:
            # Reading the keywords gives a better message, if the broken part is used at all.
            self._uri = self._path.as_uri()
            opaque = Resource.opaque(document)
            registry = Registry(retrieve=self._sibling).with_resource(self._uri, opaque)  # type: ignore[call-arg]
        self.top = self._node(document, registry.resolver(self._uri), Place())

    @property
    def other_files(self) -> tuple[Path, ...]:
        """Those that references have led to so far."""
        return tuple(self._files)[1:]

    def child(self, parent: Node, source: Any, place: Place) -> Node:
        """The node of a subschema that is written inside `parent`."""
        resolver = parent.resolver
        if isinstance(source, dict) and isinstance(source.get("$id", source.get("id")), str):
            try:
                resolver = resolver.in_subresource(self._specification.create_resource(source))
            except _MALFORMED as error:
                raise place.refusal("the $id is not a URI") from error
        return self._node(source, resolver, place)

    def target(self, node: Node, ref: str, place: Place) -> Node:
        try:
            found = node.resolver.lookup(ref)
        except (Unresolvable, *_MALFORMED) as error:
            cause: BaseException | None = error
            while cause and not isinstance(cause, InputError):
                cause = cause.__cause__
            raise place.refusal(f"$ref {ref}: {cause or 'it points to nothing'}") from error
        return self._node(found.contents, found.resolver, place)

    def _node(self, source: Any, resolver: Resolver[Any], place: Place) -> Node:
        if isinstance(source, bool):
            source = _TRUE if source else _FALSE
        if id(source) not in self._nodes:
            try:
                keywords = msgspec.convert(source, Keywords)
            except msgspec.ValidationError as error:
                reason = str(error).replace("`$.", "`").replace("enum value", "value")
                raise place.refusal(f"not valid JSON Schema: {reason}") from error
            defining = defining_keywords(source, keywords)
            self._nodes[id(source)] = Node(source, keywords, defining, resolver)
        return self._nodes[id(source)]

    def _sibling(self, uri: str) -> Resource[Any]:
        """The file that lies where `uri` says from our own address, or else has it as its $id."""
        ours, theirs = urlsplit(self._uri), urlsplit(uri)
        relative = None
        if not theirs.scheme:
            # Our own address is one that a relative reference cannot be joined to, such as a URN.
            relative = theirs.path
        elif (theirs.scheme, theirs.netloc) == (ours.scheme, ours.netloc):
            relative = posixpath.relpath(theirs.path or "/", posixpath.dirname(ours.path) or "/")
        folders = [self._path.parent, *self._include] if relative else []
        paths = [folder / unquote(relative or "") for folder in folders]
        if not (path := next(filter(is_file, paths), None) or self._file_with_id(uri)):
            raise InputError(
                "no file beside the schema or under a folder of -I has that path or $id, "
                "and nothing is fetched"
            )
        path = path.resolve()
        if path not in self._files:
            self._files[path] = self._specification.create_resource(read_document(path))
        return self._files[path]

    def _file_with_id(self, uri: str) -> Path | None:
        for path, found in documents_near(self._path, self._include, _SUFFIXES, b"id"):
            declared = found.get("$id", found.get("id")) if isinstance(found, dict) else None
            if isinstance(declared, str) and urljoin(self._uri, declared).rstrip("#") == uri:
                return path
        return None


def name_in(ref: str) -> str | None:
    """What a reference calls its target: the key of a definition, an anchor or a file's name."""
    address, _, fragment = ref.partition("#")
    if not fragment:
        return unquote(posixpath.basename(address)).partition(".")[0] or None
    return unquote(fragment).rpartition("/")[2].replace("~1", "/").replace("~0", "~")
