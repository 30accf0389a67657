"""What a scaffold's `encode` refuses, where a oneof or a union would drop a field.

A worker's records all fit, so it checks nothing.
"""

from wiremark.codegen.idl.proto import Message
from wiremark.data.model import Variant
from wiremark.languages.java.emit.plain import JavaTypes, block, literal


def variant_check(types: JavaTypes, struct: str) -> list[str]:
    """The call of the struct's method among `variant_check_methods`."""
    return [f"check{types.names.types[struct]}(value);"] if types.schema.published else []


def variant_check_methods(types: JavaTypes) -> list[list[str]]:
    structs = types.schema.structs if types.schema.published else {}
    return [_method(types, name) for name, struct in structs.items() if struct.variants]


def oneof_checks(types: JavaTypes, message: Message) -> list[str]:
    """For the oneofs of the user's own .proto."""
    groups = ([it.source.key for it in members] for members in message.given_oneofs.values())
    struct = message.struct
    return [it for keys in groups if struct for it in types.at_most_one(struct, keys)]


def _method(types: JavaTypes, struct: str) -> list[str]:
    variants, name = types.schema.structs[struct].variants, types.names.types[struct]
    fields = types.names.fields[struct]

    def refusal(condition: str, problem: str) -> list[str]:
        thrown = f"throw new IllegalArgumentException({literal(f'{name}: {problem}')});"
        return block(f"if ({condition})", [thrown])

    def branch(variant: Variant) -> list[str]:
        needed = [fields[key] for key in variant.needed]
        others = [fields[key] for key in variant.keys if key not in variant.needed]
        own = " + ".join([str(len(needed)), *(f"(value.{it} != null ? 1 : 0)" for it in others)])
        wrong = [*(f"value.{it} == null" for it in needed[1:]), f"present != {own}"]
        problem = f"the kind {variant.name} must have {', '.join(needed)}"
        problem += f", may have {', '.join(others)}" if others else ""
        refused = refusal(" || ".join(wrong), f"{problem}, and takes no field of another kind")
        return block(f"if (value.{needed[0]} != null)", [*refused, "return;"])

    # A count keeps the method short however many kinds there are.
    keys = dict.fromkeys(key for each in variants for key in each.keys)
    markers = ", ".join(fields[each.marker] for each in variants)
    body = [
        "int present = 0;",
        *(f"if (value.{fields[key]} != null) present++;" for key in keys),
        *(line for each in variants for line in branch(each)),
        *refusal("present != 0", f"it has a field of some kind, so it needs one of {markers}"),
    ]
    about = "/** Only the fields of one kind are written, so any other would be lost. */"
    return [about, *block(f"private static void check{name}({name} value)", body)]
