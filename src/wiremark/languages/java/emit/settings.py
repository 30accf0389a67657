"""What a Java codec asks of the plain types."""

from typing import Literal

import msgspec

from wiremark.data.model import Field, Optional

# What JSON has for a field that is absent, if it ever is.
_Absence = Literal["omitted", "null", "never"]


class TypeSettings(msgspec.Struct, forbid_unknown_fields=True):
    """A Java codec's `[types]`; docs/languages/java.md says what each is for."""

    imports: tuple[str, ...] = ()
    implements: tuple[str, ...] = ()
    struct: str = ""
    omitting_struct: str = ""
    field: str = ""
    omitted_field: str = ""
    accessors: str = ""
    when_absent: dict[_Absence, str] = {}
    spelled_field: str = ""
    spelled_writer: str = ""
    time_step: int = 3
    enum: str = ""
    symbol: str = ""
    symbol_text: str | None = None
    unknown_symbol: str = ""
    open_enum: str = ""
    reserved: tuple[str, ...] = ()
    helpers: dict[str, str] = {}
    processors: tuple[str, ...] = ()

    def absence_text(self, member: Field) -> str:
        """What `$when_absent` stands for."""
        if member.omitted_when_absent:
            return self.when_absent.get("omitted", "")
        return self.when_absent.get("null" if isinstance(member.type, Optional) else "never", "")
