"""Finds the few lines that a pattern could match, without running any pattern.

Lines are reduced to a shape: lower case, with no digits, spaces, quotes or backslashes. Logs repeat
a few shapes many times, and each is searched for the patterns' literal text only once.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_DROPPED = b"0123456789 \t\r\"'\\"
_LOWER = bytes(bytearray(range(256))).lower()
_TOKEN = re.compile(r"(\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.)((?:[*+?]|\{[0-9,]+\})\??)?", re.DOTALL)
_VANISHES = ("\\d", "\\s", "\\b", "^", "$")
MAX_REMEMBERED_BYTES = 16 << 20


def shape_of(data):
    # type: (bytes) -> bytes
    return data.translate(_LOWER, _DROPPED)


def _longest_literals(tokens):
    # type: (Iterator[re.Match[str]]) -> tuple[list[bytes], str]
    """Read up to the closing bracket. Return texts of which any match holds one, and the bracket's repeat."""
    alternatives = []  # type: list[bytes]
    choices = []  # type: list[list[bytes]]
    run = b""
    repeat = ""
    for token in tokens:
        atom, repeat = token.group(1), token.group(2) or ""
        literal = atom[-1] if len(atom) == 2 and not atom[1].isalnum() else atom
        is_literal = len(literal) == 1 and ord(literal) < 128 and atom not in ".()|"
        piece = shape_of(literal.encode("ascii")) if is_literal else None
        if atom in _VANISHES or piece == b"":
            continue
        if piece and not repeat:
            run += piece
            continue
        choices.append([run])
        run = b""
        if atom == "(":
            inner, group_repeat = _longest_literals(tokens)
            # The "?" of (?P<name>...), (?:...) and the look-arounds reads as a repeat of the bracket.
            if not repeat and group_repeat in ("", "+"):
                choices.append(inner)
        elif atom == "|":
            alternatives += _best(choices)
            choices = []
        elif atom == ")":
            break
    return alternatives + _best(choices + [[run]]), repeat


def _best(choices):
    # type: (list[list[bytes]]) -> list[bytes]
    return max(choices, key=lambda texts: min(len(text) for text in texts) - len(texts))


def literals_of(pattern):
    # type: (str) -> list[bytes]
    """Return shapes of which every line that the pattern matches holds at least one."""
    if re.search(r"\(\?[a-zA-Z]*x|\\[xuUN0]", pattern):
        return [b""]
    return _longest_literals(_TOKEN.finditer(pattern))[0]


class Screen:
    def __init__(self, patterns):
        # type: (list[str]) -> None
        self._owners = {}  # type: dict[bytes, list[int]]
        for index, pattern in enumerate(patterns):
            for literal in literals_of(pattern):
                self._owners.setdefault(literal, []).append(index)
        self._always = self._owners.pop(b"", [])
        self._known = {}  # type: dict[bytes, tuple[int, ...]]
        self._known_bytes = 0

    def _learn(self, shapes):
        # type: (set[bytes]) -> None
        text = b"\n" + b"\n".join(shapes) + b"\n"
        found = {}  # type: dict[bytes, set[int]]
        for literal, owners in self._owners.items():
            position = text.find(literal)
            while position >= 0:
                end = text.find(b"\n", position)
                found.setdefault(text[text.rfind(b"\n", 0, position) + 1 : end], set()).update(owners)
                position = text.find(literal, end)
        self._known.update(dict.fromkeys(shapes, tuple(self._always)))
        self._known.update((shape, tuple(sorted(owners.union(self._always)))) for shape, owners in found.items())
        self._known_bytes += len(text) + 100 * len(shapes)

    def candidates(self, block):
        # type: (bytes) -> list[tuple[int, ...]]
        """For each line of the block, return the indexes of the patterns that are worth trying."""
        if self._known_bytes > MAX_REMEMBERED_BYTES:
            self._known, self._known_bytes = {}, 0
        shapes = shape_of(block).split(b"\n")
        new = {shape for shape in shapes if shape not in self._known}
        if new:
            self._learn(new)
        return [self._known[shape] for shape in shapes]
