"""The names in the C# that protoc writes, by the rules of its generator."""

import re
from typing import Any

from wiremark.codegen.idl.proto import Message, OneofMember, ProtoField
from wiremark.codegen.idl.proto_declared import Declared

_MEMBERS = """CalculateSize Clone Descriptor Equals GetHashCode MergeFrom OnConstruction Parser
    ToString Types WriteTo"""


class NumberedClasses:
    """Those of a worker's .proto, whose names come through as they are."""

    def type(self, name: str) -> str:
        return f"Pb.{name}"

    def property(self, message: Message, field: ProtoField | OneofMember) -> str:
        return f"F{field.number}"

    def is_wrapper(self, name: str) -> bool:
        """Whether it is a message such as Int32Value, for which a field holds a nullable value."""
        return False


class DeclaredClasses(NumberedClasses):
    """Those of a published .proto, as code in `namespace` spells them."""

    def __init__(self, declared: Declared, namespace: str) -> None:
        self._declared, self._prefix = declared, f"global::{namespace}."

    def type(self, name: str) -> str:
        descriptor = self._declared.types[name]
        nested = descriptor.full_name.removeprefix(f"{descriptor.file.package}.").split(".")
        parts = filter(None, [file_namespace(descriptor.file), ".Types.".join(nested)])
        return f"global::{'.'.join(parts)}".removeprefix(self._prefix)

    def property(self, message: Message, field: ProtoField | OneofMember) -> str:
        declared = self._declared.field(message, field)
        name = _pascal(declared.message_type.name if _is_group(declared) else declared.name)
        is_taken = name in (declared.containing_type.name, *_MEMBERS.split())
        return f"{name}_" if is_taken else name

    def is_wrapper(self, name: str) -> bool:
        descriptor = self._declared.types.get(name)
        return descriptor is not None and descriptor.file.name == "google/protobuf/wrappers.proto"


def file_namespace(file: Any) -> str:
    options = file.GetOptions()
    if options.HasField("csharp_namespace"):
        return str(options.csharp_namespace)
    return ".".join(map(_pascal, file.package.split(".")))


def _is_group(field: Any) -> bool:
    """Declared as proto2 declares one, with a type of the field's own name beside it."""
    return bool(
        field.type == field.TYPE_GROUP
        and field.message_type.name.lower() == field.name
        and field.message_type.containing_type == field.containing_type
    )


def _pascal(name: str) -> str:
    joined = re.sub(r"(?<![A-Za-z])[a-z]", lambda first: first[0].upper(), name).replace("_", "")
    return f"_{joined}" if joined[:1].isdigit() else joined
