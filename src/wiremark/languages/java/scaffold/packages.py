"""Moving sources from a worker's packages to the user's."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from tree_sitter import Node

from wiremark.codegen.syntax import descendants, text_of
from wiremark.languages.java.emit.plain import KEYWORDS
from wiremark.languages.java.scaffold.syntax import JAVA, child, identifiers, qualified, rewritten

# The last word of a file's new package, by its folder.
SUBPACKAGES = {
    "plain": "model",
    "wiremark": "support",
    "spelled": "support",
    "pb": "proto",
    "codec": "codec",
    "json": "json",
}
_VARIABLES = ("formal_parameter", "variable_declarator", "enhanced_for_statement")


def legal_package(package: str) -> str:
    words = [f"{it}_" if it in KEYWORDS.split() else it for it in package.split(".")]
    # The JVM keeps java.* for itself.
    return ".".join(["java_" if words[0] == "java" else words[0], *words[1:]])


class Packages:
    def __init__(self, package: str, paths: Collection[str], wildcard: Collection[str]) -> None:
        """`wildcard` has the classes that `import plain.*` stands for in a codec's file."""
        self._package, self._wildcard = package, wildcard
        self._classes: dict[str, set[str]] = defaultdict(set)
        for path in paths:
            folder, _, name = path.removesuffix(".java").partition("/")
            self._classes[folder].add(name)

    def of(self, folder: str) -> str:
        return f"{self._package}.{SUBPACKAGES[folder]}"

    def moved(self, files: Mapping[str, str]) -> dict[str, str]:
        """By their paths from a source root."""
        split = {tuple(path.split("/")): source for path, source in files.items()}
        return {
            f"{self.of(folder).replace('.', '/')}/{name}": self._moved(folder, source)
            for (folder, name), source in split.items()
        }

    def _moved(self, folder: str, source: str) -> str:
        foreign: list[str] = []
        ours: set[tuple[str, str]] = set()

        def rule(node: Node) -> str | None:
            if node.type == "package_declaration":
                return ""
            if node.type == "import_declaration":
                origin, _, name = text_of(node).removeprefix("import ").rstrip(";").rpartition(".")
                if origin not in SUBPACKAGES:
                    foreign.append(text_of(node))
                known = self._classes[origin]
                meant = known & {*self._wildcard} if origin == "plain" else known
                ours.update((origin, it) for it in (meant if name == "*" else known & {name}))
                return ""
            if not ((parts := qualified(node)) and parts[1] in self._classes[parts[0]]):
                return None
            # A mirror may have the name of a plain class.
            if parts[1] in self._classes["pb"]:
                return f"{self.of(parts[0])}.{parts[1]}"
            ours.add(parts)
            return parts[1]

        body = rewritten(source, rule)
        used = identifiers(body) - {name for it in foreign for name in re.findall(r"(\w+);", it)}
        imports = foreign + [
            f"import {self.of(origin)}.{name};"
            for origin, name in sorted(ours)
            if name in used and self.of(origin) != self.of(folder)
        ]
        return "\n".join([f"package {self.of(folder)};", "", *dict.fromkeys(imports), "", body])


def with_package_visible(source: str, full_name: str) -> str:
    """A variable named as a package's first word would hide the package, so it gets a new name."""
    first, second = full_name.split(".")[:2]
    nodes = descendants(JAVA.parsed(source))
    if not any(each.type in _VARIABLES and child(each, "name") == first for each in nodes):
        return source

    def rule(node: Node) -> str | None:
        if node.type != "identifier" or text_of(node) != first:
            return None
        is_member = node.prev_sibling and node.prev_sibling.type == "."
        is_package = node.parent and qualified(node.parent) == (first, second)
        return None if is_member or is_package else f"the{first.title()}"

    return rewritten(source, rule)
