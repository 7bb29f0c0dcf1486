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

_DROPPED = b"\x000123456789 \t\r\"'\\"
_LOWER = bytes(bytearray(range(256))).lower()
_LETTERS_ONLY = bytes(bytearray(code if 97 <= code <= 122 else 32 for code in range(256)))
_TOKEN = re.compile(r"(\(\?P<\w+>|\(\?:|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.)((?:[*+?]|\{[0-9,]+\})\??)?", re.DOTALL)
_VANISHES = ("\\d", "\\s", "\\b", "^", "$")
MAX_REMEMBERED_BYTES = 16 << 20


def shape_of(data):
    # type: (bytes) -> bytes
    return data.translate(_LOWER, _DROPPED)


def _rarest_first(needs):
    # type: (list[list[bytes]]) -> list[list[bytes]]
    return sorted((texts for texts in needs if all(texts)), key=lambda texts: len(texts) - min(map(len, texts)))


def _read_group(tokens):
    # type: (Iterator[re.Match[str]]) -> tuple[list[list[bytes]], str]
    """Read up to the closing bracket. Return what any match needs, and the bracket's repeat."""
    branches = [[]]  # type: list[list[list[bytes]]]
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
        branches[-1].append([run])
        run = b""
        if atom[0] == "(":
            inner, group_repeat = _read_group(tokens)
            # The "?" of a look-around reads as a repeat of its opening bracket.
            branches[-1] += inner if not repeat and group_repeat in ("", "+") else []
        elif atom == "|":
            branches.append([])
        elif atom == ")":
            break
    branches[-1].append([run])
    if len(branches) == 1:
        return branches[0], repeat
    return [[text for needs in branches for text in (_rarest_first(needs) or [[b""]])[0]]], repeat


def needs_of(pattern):
    # type: (str) -> list[list[bytes]]
    """Return lists of texts. The shape of a line that the pattern matches holds one text of each list."""
    if re.search(r"\(\?[a-zA-Z]*x|\\[xuUN0]", pattern):
        return []
    return _rarest_first(_read_group(_TOKEN.finditer(pattern))[0])


class Screen:
    def __init__(self, patterns):
        # type: (list[str]) -> None
        self._needs = [needs_of(pattern) for pattern in patterns]
        self._always = tuple(index for index, needs in enumerate(self._needs) if not needs)
        owners = {}  # type: dict[bytes, list[int]]
        for index, needs in enumerate(self._needs):
            for literal in needs[0] if needs else []:
                owners.setdefault(literal, []).append(index)
        self._literals = [
            (max(text.translate(_LETTERS_ONLY).split(b" "), key=len), text, indexes) for text, indexes in owners.items()
        ]
        self._known = {}  # type: dict[bytes, tuple[int, ...]]
        self._known_bytes = 0

    def _has_the_rest(self, shape, index):
        # type: (bytes, int) -> bool
        for texts in self._needs[index][1:]:
            for text in texts:
                if text in shape:
                    break
            else:
                return False
        return True

    def _learn(self, shapes):
        # type: (set[bytes]) -> None
        text = b"\n" + b"\n".join(shapes) + b"\n"
        # Lines that differ only in an id still share their words, so the list of words is short.
        words = b" ".join(set(text.translate(_LETTERS_ONLY).split()))
        found = {}  # type: dict[bytes, set[int]]
        for word, literal, indexes in self._literals:
            position = text.find(literal) if word in words else -1
            while position >= 0:
                end = text.find(b"\n", position)
                shape = text[text.rfind(b"\n", 0, position) + 1 : end]
                for index in indexes:
                    if self._has_the_rest(shape, index):
                        found.setdefault(shape, set(self._always)).add(index)
                position = text.find(literal, end)
        self._known.update(dict.fromkeys(shapes, self._always))
        self._known.update((shape, tuple(sorted(indexes))) for shape, indexes in found.items())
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
