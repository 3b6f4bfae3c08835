"""Shows a workbook cell's value as its number format does. openpyxl gives only the value."""

import re
from datetime import date
from functools import lru_cache

_EXACT_DIGITS = 15  # A spreadsheet keeps no more digits of a number.
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]|general|.', re.IGNORECASE)
_DIGITS = {"0": "0", "#": "", "?": ""}
"""Each placeholder for a digit shows this when the number has no digit left for it."""


def shown_text(value: object, number_format: str) -> str | None:
    """Return the text that a cell shows, with a date as 2027-03-25, or None if that is unknown."""
    sections = _sections(number_format)
    match value:
        case bool():
            return str(value).upper()
        case date():
            tokens = {token.lower() for token in sections[0]}
            # A cell that shows "Mar-27" holds the first of March, which nobody typed.
            return None if "y" in tokens and "d" not in tokens else value.isoformat()[:10]
        case int() | float() if abs(value) >= 10**_EXACT_DIGITS:
            return f"{value:E}"
        case int() | float():
            # The sections are for positive numbers, negative numbers, zero and text.
            index = 0 if value > 0 else 1 if value < 0 else 2
            if index < len(sections) and "@" not in sections[index]:
                return _number(abs(value), sections[index])
            return _number(value, sections[0])
        case str() if len(sections) > 3 or "@" in sections[-1]:
            return "".join(value if token == "@" else _literal(token) for token in sections[-1])
    return str(value)


@lru_cache
def _sections(number_format: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append("@" if token.lower() == "general" else token)
    return sections


def _number(value: float, tokens: list[str]) -> str | None:
    plain = f"{value:.{_EXACT_DIGITS}g}"
    # A format with a condition, such as [<100], chooses its own section.
    if any(token.startswith(("[<", "[>", "[=")) for token in tokens):
        return None
    if {".", ",", "%"} & {*tokens}:
        # Decimals and thousands only dress up a quantity, unless they come with zeros in front.
        is_padded = "".join(tokens).partition(".")[0].count("0") > 1
        return plain if plain.isdigit() and not is_padded else None
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    if places and not plain.isdigit():
        return None
    shown = [plain if token == "@" else _literal(token) for token in tokens]
    digits = list(plain)
    for at in reversed(places):
        shown[at] = digits.pop() if digits else _DIGITS[tokens[at]]
    if places:
        shown[places[0]] = "".join(digits) + shown[places[0]]
    return "".join(shown)


def _literal(token: str) -> str:
    """Return the text that a token stands for. Colors and padding stand for none."""
    return "" if token[0] in "[_*" else token.strip('"').removeprefix("\\")
