"""The numbers that English words spell, months included, as AMR writes them."""

import re
from decimal import Decimal

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_MONTHS = "january february march april may june july august september october november december"
_VALUES = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{word[:size]: n for n, word in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)},
    **{"once": 1, "twice": 2, "dozen": 12},
}
_SCALES = {
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_NUMERAL = re.compile(r"([0-9][0-9,]{0,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})(?:st|nd|rd|th|s)?")


def number_in(words: list[str]) -> str | None:
    """The number that all of `words` spell, or None.

    >>> number_in(["two", "hundred", "and", "forty", "-", "one"]), number_in(["2.5", "million"])
    ('241', '2500000')
    """
    parts = [part.removesuffix(".") for word in words for part in word.lower().split("-")]
    parts = [part for part in parts if part not in ("", "and", "a", "@")]
    total = group = Decimal(0)
    for part in parts:
        if numeral := _NUMERAL.fullmatch(part):
            group += Decimal(numeral[1].replace(",", ""))
        elif part in _VALUES or part.removesuffix("th") in _VALUES:
            group += _VALUES.get(part) or _VALUES[part.removesuffix("th")]
        elif part == "hundred":
            group = (group or Decimal(1)) * _SCALES[part]
        elif part in _SCALES:
            total, group = total + (group or 1) * _SCALES[part], Decimal(0)
        else:
            return None
    value = total + group
    return f"{value.normalize() if len(parts) > 1 else value:f}" if parts else None
