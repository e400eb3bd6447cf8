"""What every client of a web service here needs to know."""

import time
from datetime import UTC
from email.utils import parsedate_to_datetime

import httpx

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def retry_after(response: httpx.Response) -> float | None:
    """The seconds that a server asks to be left alone, given as a number or as a date."""
    asked = response.headers.get("Retry-After", "")
    try:
        if asked[:1].isalpha():
            # HTTP's dates are in UTC, also in the form that names no zone.
            until = parsedate_to_datetime(asked)
            return max(0, until.replace(tzinfo=until.tzinfo or UTC).timestamp() - time.time())
        return max(0, float(asked))
    except ValueError:
        return None
