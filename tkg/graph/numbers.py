"""Numbers in English text, in digits or in words."""

import re
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), start=2)
}
_ALONE = {"none": 0, "never": 0, "once": 1, "twice": 2, "thrice": 3, "a single": 1, "half a": 0.5}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}

_SCALE = rf"(?:{'|'.join(_SCALES)})"
_UNDER_100 = (
    rf"(?:(?:{_TENS.replace(' ', '|')})[ -](?:{'|'.join(_SMALL.split()[1:10])})"
    rf"|{'|'.join(sorted(_WORDS, key=len, reverse=True))})"
)
_DIGITS = (
    r"(?<![\w.,/-])(?:\d{1,3}(?:,\d{3})+|\d{1,3}(?: \d{3})+|\d{1,18})(?:\.\d{1,9})?(?![.,/-]?\d)"
)
NUMBER = (
    rf"(?:(?:{_DIGITS}|\b{_UNDER_100}|\ba(?= {_SCALE}))"
    rf"(?: {_SCALE}(?: (?:and )?{_UNDER_100}\b)?){{0,4}}(?: and a half)?"
    rf"|\b(?:{'|'.join(list(_ALONE)[:-1])}))"
)


def number_of(text: str) -> Decimal:
    """Of a text that `NUMBER` matches, or "a" or "half a"."""
    text = text.lower()
    if (word := text.replace("half an", "half a")) in _ALONE:
        return Decimal(str(_ALONE[word]))
    total, group = Decimal("0.5") * text.endswith("and a half"), Decimal()
    words = re.sub(r"(?<=\d)[, ](?=\d)| and( a half)?\b", "", text)
    for word in re.split(r"[ -]", words):
        if word not in _SCALES:
            group += Decimal(word) if word[0].isdigit() else _WORDS.get(word, 1)
        elif _SCALES[word] < 1_000:
            group *= _SCALES[word]
        else:
            total, group = total + group * _SCALES[word], Decimal()
    return total + group
