"""Dates, lengths and verdicts in the other languages in which models reply."""

import calendar
import re
from functools import cache

from babel import Locale
from babel.units import format_unit

_LANGUAGES = "de", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv", "tr", "uk"
_UNITS = "year", "month", "week", "day"
_YES = r"oui|ja|s[íìi]|sim|tak|evet|да|так|是的?|对|はい|네"
_NO = r"non|nein|nee|nej|não|nie|hay\u0131r|нет|ні|不是?|否|没有|いいえ|아니요"
_VERDICT = re.compile(rf"(?i)^\W*(?:({_YES})|{_NO})(?=\s*(?:[^\w\s]|$))")
_DATE = re.compile(
    r"(?i)(?:\b(\d\d?)(?:\.|er|º|o)? (?:de )?)?\b([^\W\d]+)\.? (?:del? )?(\d{4})(?!\d)"
)
_LENGTH = re.compile(r"(?<=\d) ?([^\W\d]+)")


def in_english(reply: str, answer_type: str | None) -> str:
    """Only what was asked for is translated, as "Mars 2020" may be a name."""
    if answer_type == "time":
        reply = re.sub(r"(?<![\d/.-])(\d\d?)[/.](\d{4})\b", r"\2-\1", reply)
        return _DATE.sub(_date, reply)
    if answer_type == "duration":
        return _LENGTH.sub(lambda m: f" {_units().get(m[1].lower(), m[1])}", reply)
    if answer_type == "boolean":
        return _VERDICT.sub(lambda match: "Yes" if match[1] else "No", reply)
    return reply


def _date(match: re.Match[str]) -> str:
    # "1st of April 2020" is English already, and "1. April 2020" is not.
    is_english = match[2].title() in calendar.month_name and not match[1]
    # Russian has one more case than its calendar shows: "в феврале".
    word = re.sub("\u0435$", "", match[2].lower())
    month = next(filter(None, (_months().get(word + end) for end in ("", "ь", "й"))), None)
    if is_english or not month:
        return match[0]
    return f"{match[3]}-{month:02}" + (f"-{match[1]:0>2}" if match[1] else "")


@cache
def _months() -> dict[str, int]:
    return {
        name.lower(): number
        for language in _LANGUAGES
        for context in ("format", "stand-alone")
        for number, name in Locale(language).months[context]["wide"].items()
    }


@cache
def _units() -> dict[str, str]:
    return {
        re.sub(r"[\d\s]", "", format_unit(n, f"duration-{unit}", locale=language)).lower(): unit
        for language in (*_LANGUAGES, "zh", "ja")
        for unit in _UNITS
        for n in (1, 2, 5)  # one for each plural form
    }
