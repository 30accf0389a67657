"""An Avro schema in pieces, as Apache.Avro parses no text that is over 64 levels of JSON deep."""

from typing import Any


def declared_apart(roots: list[Any]) -> list[Any]:
    """Declarations to parse in order. A type stays inside another only if it refers back to it."""
    pieces = _Pieces()
    for root in roots:
        pieces.shortened(root)
    return list(pieces.by_name.values())


class _Pieces:
    def __init__(self) -> None:
        self.by_name: dict[str, Any] = {}
        # Those that are in no finished piece, in the order of their declarations.
        self._open: list[str] = []
        # Those of them that the declaration at hand refers to.
        self._needed: set[str] = set()

    def shortened(self, type_: Any) -> Any:
        match type_:
            case str() if (name := type_.rpartition(".")[2]) in self._open:
                self._needed.add(name)
            case list():
                return [self.shortened(each) for each in type_]
            case {"type": "array", "items": items}:
                return type_ | {"items": self.shortened(items)}
            case {"type": "map", "values": values}:
                return type_ | {"values": self.shortened(values)}
            case {"name": str()}:
                return self._declaration(type_)
        return type_

    def _declaration(self, type_: dict[str, Any]) -> Any:
        name, start = type_["name"], len(self._open)
        self._open.append(name)
        outer, self._needed = self._needed, set()
        if "fields" in type_:
            fields = [each | {"type": self.shortened(each["type"])} for each in type_["fields"]]
            type_ = type_ | {"fields": fields}
        earlier = self._needed.intersection(self._open[:start])
        self._needed = outer | earlier
        if earlier:
            return type_
        del self._open[start:]
        self.by_name[name] = type_
        return f"{type_['namespace']}.{name}" if type_.get("namespace") else name
