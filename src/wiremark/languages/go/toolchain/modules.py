"""A codec's modules: those from a checkout, and a check that the build took what was asked for."""

import json
import re
from pathlib import Path

from wiremark.errors import BuildError
from wiremark.languages.checkouts import CheckoutRules
from wiremark.languages.codec import Codec

_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.MULTILINE)
_REQUIRED = re.compile(r"^(?:require)?\s+(\S+) (v\S+)", re.MULTILINE)
_LINKED = re.compile(r"^\tdep\t(\S+)\t(\S+)", re.MULTILINE)


class GoCheckouts(CheckoutRules):
    def path_in(self, dependency: str) -> str | None:
        _, arrow, path = dependency.partition("=>")
        return path.strip().strip('"') if arrow else super().path_in(dependency)


def replace_directives(codec: Codec) -> str:
    return "".join(
        f"\nreplace {module} => {json.dumps(str(copy), ensure_ascii=False)}\n"
        for module, copy in checkout_modules(codec).items()
    )


def check_linked(codec: Codec, fetched_go_mod: str, build_info: str) -> None:
    """Go fetches whatever a file imports, which may raise a pinned module or pass by a checkout."""
    linked = dict(_LINKED.findall(build_info))
    pinned = {each.partition("@")[0] for each in codec.registry_dependencies}
    for module, version in _REQUIRED.findall(fetched_go_mod):
        if module in pinned and linked.get(module, version) != version:
            raise BuildError(
                f"{codec.path}: it asks for {module} {version}, "
                f"but another of its modules needs {linked[module]}"
            )
    for module in checkout_modules(codec):
        generates = any(each.startswith(module) for each in codec.header.generators)
        if module not in linked and not generates:
            raise BuildError(f"{codec.path}: nothing imports its checkout, the module {module}")


def checkout_modules(codec: Codec) -> dict[str, Path]:
    replaced = {}
    for dependency, copy in codec.copies.items():
        file = copy / "go.mod"
        if not (declared := file.is_file() and _MODULE.search(file.read_text("utf-8", "replace"))):
            raise BuildError(f"{codec.path}: there is no go.mod with a module's name in {copy}")
        named, arrow, _ = dependency.removeprefix("replace ").partition("=>")
        replaced[named.split()[0] if arrow and named.strip() else declared[1]] = copy
    return replaced
