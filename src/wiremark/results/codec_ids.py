"""A codec id is `language/library`, then `@release` and `~toolchain` where those were chosen."""


def without_toolchain(codec: str) -> str:
    """The id as --codec takes it: `java/jackson` for `java/jackson~java17`."""
    library, mark, toolchain = codec.rpartition("~")
    return library if mark and toolchain.startswith(codec.partition("/")[0]) else codec
