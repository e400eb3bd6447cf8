"""The time of day in a date's text."""

import re

DAY = 86_400  # seconds

_CLOCK = re.compile(
    r"(?:^|[T ])(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([AP])M)? ?"
    r"(?:Z|[A-Z]{3,4})? ?(?:([+-])(\d\d):?(\d\d)?)?",
    re.IGNORECASE,
)


def clock_in(text: str) -> tuple[int, int]:
    """The seconds since midnight, and those by which its zone is ahead of UTC; 0 if not given."""
    if ":" not in text or not (match := _CLOCK.search(text)):
        return 0, 0
    hour, minute, second, half, sign, zone_hours, zone_minutes = match.groups("0")
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half in "pP")
    ahead = (60 * int(zone_hours) + int(zone_minutes)) * (-60 if sign == "-" else 60)
    return 3_600 * hours + 60 * int(minute) + int(second), ahead
