"""What protoc-gen-go calls the types and fields of a .proto."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from wiremark.codegen.idl.proto import Message, OneofMember, ProtoEnum, ProtoField, ProtoFile
from wiremark.codegen.idl.proto_declared import Declared
from wiremark.codegen.naming import Scope
from wiremark.languages.go.emit.scalars import MODULE

PROTO_PACKAGE = "pb"
_METHODS = """Reset String ProtoMessage Marshal Unmarshal ExtensionRangeArray ExtensionMap
    Descriptor"""


class Member(NamedTuple):
    name: str
    # For a field in a oneof: the struct's field for that oneof, and the type that wraps the value.
    oneof: str
    wrapper: str


class ProtoNames:
    """Of a worker's numbered file, whose names only gain a capital."""

    def __init__(self) -> None:
        self.imports = {f"{PROTO_PACKAGE}.": f"{MODULE}/{PROTO_PACKAGE}"}

    def type(self, name: str) -> str:
        return f"{PROTO_PACKAGE}.{name}"

    def member(self, message: Message, field: ProtoField | OneofMember, oneof: str) -> Member:
        name = field.name.upper()
        return Member(name, oneof.title(), f"{self.type(message.name)}_{name}")

    def constant(self, enum: ProtoEnum, number: int) -> str:
        return str(number)


class DeclaredNames(ProtoNames):
    """Of a published file, by the rules of the generator's package protogen."""

    def __init__(self, file: ProtoFile, root: Any, methods: Collection[str]) -> None:
        self._declared, self._methods = Declared(file, root), [*_METHODS.split(), *methods]
        self._paths = import_paths(root, MODULE)
        self.imports = {f"{path.rpartition('/')[2]}.": path for path in self._paths.values()}
        self._members: dict[str, dict[int, Member]] = {}

    def type(self, name: str) -> str:
        return self._qualified(self._declared.types[name])

    def member(self, message: Message, field: ProtoField | OneofMember, oneof: str) -> Member:
        if message.name not in self._members:
            self._members[message.name] = self._members_of(self._declared.types[message.name])
        return self._members[message.name][field.number]

    def constant(self, enum: ProtoEnum, number: int) -> str:
        declared = self._declared.types[enum.name]
        prefix = self._qualified(declared.containing_type or declared)
        return f"{prefix}_{self._declared.enum_value(enum, number).name}"

    def _qualified(self, declared: Any) -> str:
        package = self._paths[declared.file.name].rpartition("/")[2]
        local = declared.full_name.removeprefix(f"{declared.file.package}.")
        return f"{package}.{_camel_case(local)}"

    def _members_of(self, message: Any) -> dict[int, Member]:
        taken = dict.fromkeys(self._methods, True)

        def claim(declared: Any, *, has_getter: bool) -> str:
            name = _camel_case(declared.name)
            while taken.get(name) or (has_getter and taken.get(f"Get{name}")):
                name += "_"
            taken.update({name: True, f"Get{name}": has_getter})
            return name

        nested = {self._qualified(each) for each in (*message.nested_types, *message.enum_types)}
        members, oneofs = {}, dict[str, str]()
        for field in message.fields:
            name, oneof = claim(field, has_getter=True), field.containing_oneof
            if oneof and oneof.name not in oneofs:
                oneofs[oneof.name] = claim(oneof, has_getter=False)
            wrapper = f"{self._qualified(message)}_{name}"
            while wrapper in nested:
                wrapper += "_"
            members[field.number] = Member(name, oneofs[oneof.name] if oneof else "", wrapper)
        return members


def import_paths(root: Any, module: str) -> dict[str, str]:
    """By .proto file. Each protobuf package is a Go package, and the root's is `pb`."""
    files = [root.file]
    for file in files:
        files += [each for each in file.dependencies if each not in files]
    scope, paths = Scope(), {}
    packages = {root.file.package: f"{module}/{PROTO_PACKAGE}"}
    for file in files:
        if file.name.startswith("google/protobuf/"):
            paths[file.name] = file.GetOptions().go_package.partition(";")[0]
            continue
        if file.package not in packages:
            name = scope.claim(file.package, "".join, "other")
            packages[file.package] = f"{module}/{PROTO_PACKAGE}/{name}pb"
        paths[file.name] = packages[file.package]
    return paths


def _camel_case(name: str) -> str:
    # The X is a word of its own, so a lower-case letter after it gets a capital too.
    name = re.sub(r"(^|\.)_", r"\1X ", name)
    name = re.sub(r"[._](?=[a-z])", " ", name).replace(".", "_")
    return re.sub(r"(?<![A-Za-z])[a-z]", lambda letter: letter[0].upper(), name).replace(" ", "")
