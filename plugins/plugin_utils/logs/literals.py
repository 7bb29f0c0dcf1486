"""The literal text that every match of a pattern has."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # A match has one of these texts, but for digits. A space stands for anything that is no part of a word.
    Need = list[bytes]

_ATOM = r"""[a-zA-Z0-9 :,"'=/_-]+(?![*+?{])|\(\?P<\w+>|\(\?:|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|."""
_TOKEN = re.compile(r"(%s)((?:[*+?]|\{[0-9,]+\})\??)?" % _ATOM, re.DOTALL)
_BETWEEN_WORDS = ("\\s", "\\b", "^", "$")


def shortest(need):
    # type: (Need) -> int
    return min(map(len, need))


def _text_of(atom):
    # type: (str) -> bytes | None
    if atom in _BETWEEN_WORDS:
        return b" "
    if atom == "\\d":
        return b""
    literal = atom[1:] if atom[0] == "\\" and not atom[1:].isalnum() else "" if atom[0] in "\\[.()|" else atom
    return literal.encode("ascii").translate(None, b"0123456789") if literal and literal < "\x7f" else None


def _read_group(tokens, before):
    # type: (Iterator[re.Match[str]], bytes) -> tuple[list[Need], str]
    """Read up to the closing bracket. Return what any match needs, and the bracket's repeat."""
    branches = [[]]  # type: list[list[Need]]
    run, repeat = before, ""
    for token in tokens:
        atom, repeat = token.groups("")
        piece = _text_of(atom)
        if piece == b"" or (piece and (not repeat or (repeat == "+" and piece == b" "))):
            run += piece
            continue
        branches[-1] += [[run]] if run.strip() else []
        if atom[0] == "(":
            inner, group_repeat = _read_group(tokens, run)
            # The "?" of a look-around reads as a repeat of its opening bracket.
            branches[-1] += inner if not repeat and group_repeat in ("", "+") else []
        elif atom == ")":
            break
        run = before if atom == "|" else b""
        branches += [[]] if atom == "|" else []
    else:
        branches[-1] += [[run]] if run.strip() else []
    if len(branches) == 1:
        return branches[0], repeat
    return [[text for needs in branches for text in max(needs, key=shortest)]] if all(branches) else [], repeat


def needs_of(pattern):
    # type: (str) -> list[Need]
    if re.search(r"\(\?[a-zA-Z]*x|\\[xuUN0]", pattern):
        return []
    return _read_group(_TOKEN.finditer(pattern), b"")[0]
