"""What flatc calls a field in Java."""

from dataclasses import replace

from wiremark.codegen.idl.fbs import FbsFile
from wiremark.codegen.naming import camel
from wiremark.languages.java.emit.plain import KEYWORDS, capitalized

# What a table's class inherits, or declares whatever its fields.
_TAKEN = f"""{KEYWORDS} builder byteBuffer class clone com finalize getByteBuffer getClass hashCode
    java notify notifyAll pack toString unpack wait"""
# What flatc puts after a field's name for its other methods and parameters.
_SUFFIXES = ("AsByteBuffer", "InByteBuffer", "Length", "Offset", "Vector")


def accessor(field: str) -> str:
    return camel(field.split("_"))


def adder(field: str) -> str:
    return f"add{capitalized(accessor(field))}"


def rename_awkward_fields(file: FbsFile, package: str) -> None:
    """Those for which flatc would write Java that does not compile. No name is on the wire."""
    variants = [table for union in file.unions.values() for _, table in union.members]
    for table in [*file.tables.values(), *variants]:
        names = {accessor(each.name) for each in table.fields}
        taken = {*_TAKEN.split(), package.partition(".")[0]}
        taken |= {name + suffix for name in names for suffix in _SUFFIXES}
        for index, field in enumerate(table.fields):
            if accessor(name := field.name) in taken:
                while accessor(name) in taken | names:
                    name += "_field"
                table.fields[index] = replace(field, name=name)
