"""wiremark: a verified serializer benchmark on your own data.

What `__all__` names is public, and the modules are internal.
"""

import importlib

# Not from typing, which is slow to import, and Ctrl-C is not handled yet.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from wiremark.api import (
        BuildError,
        Cell,
        InputError,
        Results,
        Row,
        check,
        choose,
        load_results,
        plans,
        rows,
        run,
        scaffold,
    )

__all__ = [
    "BuildError",
    "Cell",
    "InputError",
    "Results",
    "Row",
    "check",
    "choose",
    "load_results",
    "plans",
    "rows",
    "run",
    "scaffold",
]


# On first use, as every process that imports one module passes through here.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'wiremark' has no attribute {name!r}")
        return getattr(importlib.import_module("wiremark.api"), name)

    def __dir__() -> list[str]:
        return __all__
