"""Built-in datasets. Each module is one shape, named by its file and described by its doc."""

import importlib
import pkgutil
from types import ModuleType

from wiremark.errors import InputError
from wiremark.schema.dataset import Dataset


def _modules() -> dict[str, ModuleType]:
    return {
        module.name.replace("_", "-"): importlib.import_module(f"{__name__}.{module.name}")
        for module in pkgutil.iter_modules(__path__)
    }


def describe_shapes() -> dict[str, str]:
    return {name: (module.__doc__ or "").splitlines()[0] for name, module in _modules().items()}


def load_shape(name: str) -> Dataset:
    modules, name = _modules(), name.lower()
    if name not in modules:
        raise InputError(f"unknown shape {name!r}; choose from {', '.join(modules)}")
    records = modules[name].records()
    return Dataset(name, modules[name].SCHEMA, records, len(records))
