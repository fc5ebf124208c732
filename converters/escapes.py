"""Reversible ways to put any text where a notation allows only some characters."""

import json
import re
from urllib.parse import unquote

STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
"""A quoted string of PENMAN or EDS."""

_NEEDS_BACKSLASH = re.compile(r'["\\\n\r\v\f\x1c-\x1e\x85\u2028\u2029\ud800-\udfff]')
_BACKSLASHED = re.compile(r'\\["\\]|(?:\\u[0-9a-fA-F]{4})+')


def quote_string(text: str) -> str:
    """`text` in double quotes, on one line."""

    def escape(match: re.Match[str]) -> str:
        return "\\" + match[0] if match[0] in '"\\' else f"\\u{ord(match[0]):04x}"

    return f'"{_NEEDS_BACKSLASH.sub(escape, text)}"'


def unquote_string(quoted: str) -> str:
    r"""The inverse of `quote_string`. Other backslashes are text, as in "C:\new"."""
    return _BACKSLASHED.sub(lambda match: json.loads(f'"{match[0]}"'), quoted[1:-1])


class PercentCode:
    """Writes what the pattern `unsafe` matches as %XX, and leaves all other text as it is."""

    def __init__(self, unsafe: str) -> None:
        self._unsafe = re.compile(unsafe)
        self._escaped = re.compile(unsafe + "|%(?=[0-9A-Fa-f]{2})")

    def encode(self, text: str) -> str:
        if self._unsafe.search(text) or ("%" in text and self.decode(text) != text):
            return self._escape(text)
        return text

    def decode(self, text: str) -> str:
        """The inverse of `encode`. Escapes that it would not make, as in a URL, are text."""
        if "%" not in text:
            return text
        plain = unquote(text)
        return plain if self._escape(plain) == text else text

    def _escape(self, text: str) -> str:
        return self._escaped.sub(lambda m: "".join(f"%{b:02X}" for b in m[0].encode()), text)
