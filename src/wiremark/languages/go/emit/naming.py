"""Go's names for a schema. In code that a user keeps, they follow Go's habits."""

import re
from collections.abc import Collection
from dataclasses import replace

from wiremark.codegen.naming import Names, Scope, Style, pascal
from wiremark.data.model import ROOT, Schema

# What a scaffold's package exports beside the types, and the methods that it gives them.
_API = ("Codec", "NewCodec", "FromJSON", "ToJSON", "TestRoundTrip")
_METHODS = ("MarshalJSON", "UnmarshalJSON")
_INITIALISMS = """api cpu css csv dns html http https id ip json os rpc sku sql ssh tcp tls ttl udp
    ui uid uri url utc uuid xml"""
_SPELLED = {word.title(): word.upper() for word in _INITIALISMS.split()}
_SPELLED |= {"Ids": "IDs", "Urls": "URLs", "Ios": "IOS"}
_LONGEST_CODE = 3


def go_names(schema: Schema, types: Collection[str], fields: Collection[str]) -> Names:
    """No type or field gets one of the names that are given."""
    if published := schema.published:
        types, fields = [*types, *_API], [*fields, *_METHODS]
        root = published.root[0].upper() + published.root[1:]
        if not root.isalnum() or root.lower() in map(str.lower, types):
            root = Scope(types).claim(f"{root} record", pascal, "type")
        schema = replace(schema, published=replace(published, root=root))
    style = Style(pascal, pascal, frozenset(types), frozenset(fields), global_symbols=True)
    names = Names(schema, style)
    if published:
        _capitalize_initialisms(names)
    return names


def _capitalize_initialisms(names: Names) -> None:
    """The names stay distinct, because they differ by more than letter case."""
    root = names.types[ROOT]
    for table in (names.types, *names.fields.values(), *names.symbols.values()):
        for key, name in table.items():
            table[key] = re.sub("[A-Z][a-z]*", lambda word: _SPELLED.get(word[0], word[0]), name)
    names.types[ROOT] = root
    for table in names.symbols.values():
        for symbol, name in table.items():
            # A code such as US or EUR.
            if symbol.isupper() and len(symbol) <= _LONGEST_CODE and name.endswith(symbol.title()):
                table[symbol] = name[: -len(symbol)] + symbol
