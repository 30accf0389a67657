"""How a published .proto declares the messages and enums that a mapping needs.

The file may be the user's own, with nested types, imports and names of any style. So a language
takes the names of generated code from these descriptors, by the rules of its generator.
"""

from typing import Any

from wiremark.codegen.idl.proto import Item, Message, OneofMember, ProtoEnum, ProtoField, ProtoFile


class Declared:
    """Types are found from the root by field number, which is all that the two sides share."""

    def __init__(self, file: ProtoFile, root: Any) -> None:
        self._messages = {each.name: each for each in file.all_messages}
        # The descriptor of each message and enum, by its name in `file`.
        self.types: dict[str, Any] = {}
        self._follow(file.root, root)

    def field(self, message: Message, field: ProtoField | OneofMember) -> Any:
        return self.types[message.name].fields_by_number[field.number]

    def enum_value(self, enum: ProtoEnum, number: int) -> Any:
        return next(each for each in self.types[enum.name].values if each.number == number)

    def _follow(self, message: Message, descriptor: Any) -> None:
        if message.name in self.types:
            return
        self.types[message.name] = descriptor
        for field in message.fields:
            declared = self.field(message, field)
            if field.label == "map":
                declared = declared.message_type.fields_by_name["value"]
            self._follow_item(field.item, declared)
        for member in message.oneof:
            self._follow(member.message, self.field(message, member).message_type)

    def _follow_item(self, item: Item, field: Any) -> None:
        if item.declared and item.is_message:
            self._follow(self._messages[item.proto], field.message_type)
        elif item.declared:
            self.types[item.proto] = field.enum_type
