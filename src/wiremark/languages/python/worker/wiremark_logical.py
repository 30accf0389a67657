"""Between the text of a uuid, a date, a decimal or a timestamp, and what formats pack it as."""

from datetime import UTC, date, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
NANOS = 10**9

_NAIVE_EPOCH = EPOCH.replace(tzinfo=None)
_EPOCH_DAY = EPOCH.toordinal()
_FRACTION_START = len("1970-01-01T00:00:00.")
# The spellings that `isoformat` has, by digits and step, with the nanoseconds of their last digit.
_TIMESPECS = {
    (0, 0): ("seconds", NANOS),
    (3, 0): ("milliseconds", 10**6),
    (6, 0): ("microseconds", 1000),
    (6, 6): ("auto", 1000),
}
_parse_time = datetime.fromisoformat
_parse_date, _date_of = date.fromisoformat, date.fromordinal
_from_hex = bytes.fromhex


def uuid_bytes(text: str) -> bytes:
    return _from_hex(text.replace("-", ""))


def uuid_text(data: bytes) -> str:
    digits = data.hex()
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"


def date_days(text: str) -> int:
    return _parse_date(text).toordinal() - _EPOCH_DAY


def date_text(days: int) -> str:
    return _date_of(days + _EPOCH_DAY).isoformat()


def decimal_units(digits: str, scale: int) -> int:
    """The value times 10^scale, however many digits follow its point."""
    whole, _, fraction = digits.partition(".")
    return int(whole + fraction[:scale].ljust(scale, "0"))


def exact_units(digits: str, scale: int) -> int:
    """The value times 10^scale. It refuses to drop a digit."""
    whole, _, fraction = digits.partition(".")
    if fraction[scale:].strip("0"):
        raise ValueError(f"{digits} has more than {scale} digits after the point")
    return int(whole + fraction[:scale].ljust(scale, "0"))


def decimal_text(units: int, scale: int) -> str:
    digits = str(units).zfill(scale + 1 + (units < 0))
    return f"{digits[:-scale]}.{digits[-scale:]}" if scale else digits


def fewest_bytes(units: int) -> bytes:
    """Two's complement, as Avro writes a decimal."""
    return units.to_bytes((units + (units < 0)).bit_length() // 8 + 1, signed=True)


class Times:
    """Parses and prints the timestamps of one spelling. Nanoseconds count from 1970."""

    def __init__(
        self, scale: int, digits: int, step: int, separator: str, zone: str, is_regular: bool
    ) -> None:
        self.has_nanoseconds = scale == 9
        self._separator, self._zone, self._is_regular = separator, zone, is_regular
        self._epoch = EPOCH if zone else _NAIVE_EPOCH
        self._timespec, self._last_digit = _TIMESPECS.get((digits, step), ("", 0))
        # By how many digits a fraction needs.
        self._widths = [-(-needed // step) * step if step else digits for needed in range(10)]

    def to_datetime(self, text: str) -> datetime:
        """Without any nanoseconds. A time with no offset is taken as UTC."""
        if not self._zone:
            return _parse_time(text + "Z")
        return _parse_time(text if self._is_regular else text.upper())

    def to_nanoseconds(self, text: str) -> int:
        moment = _parse_time(text if self._is_regular else text.upper())
        nanos = (moment - self._epoch) // MICROSECOND * 1000
        if self.has_nanoseconds and text[_FRACTION_START - 1 : _FRACTION_START] == ".":
            zone_length = 1 if text[-1] in "Zz" else len("+00:00") if self._zone else 0
            beyond_microseconds = text[_FRACTION_START + 6 : len(text) - zone_length]
            return nanos + int(beyond_microseconds[:3].ljust(3, "0"))
        return nanos

    def from_datetime(self, moment: datetime) -> str:
        """Of one in UTC."""
        if self._timespec and not moment.microsecond * 1000 % self._last_digit:
            return moment.isoformat(self._separator, self._timespec)[: -len("+00:00")] + self._zone
        return self.from_nanoseconds((moment - EPOCH) // MICROSECOND * 1000)

    def from_nanoseconds(self, since_1970: int) -> str:
        """It has more digits than the spelling if that is the only way to lose none."""
        if self._timespec and not since_1970 % self._last_digit:
            moment = _NAIVE_EPOCH + MICROSECOND * (since_1970 // 1000)
            return moment.isoformat(self._separator, self._timespec) + self._zone
        seconds, nanos = divmod(since_1970, NANOS)
        whole = (_NAIVE_EPOCH + timedelta(0, seconds)).isoformat(self._separator)
        fraction = str(NANOS + nanos)[1:].rstrip("0")
        fraction = fraction.ljust(self._widths[len(fraction)], "0")
        return f"{whole}.{fraction}{self._zone}" if fraction else whole + self._zone
