"""Turns what people and programs wrote into text, the same way on Python 2 and 3."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import codecs
import re

try:
    from shlex import quote
except ImportError:
    from pipes import quote  # type: ignore[import-not-found,no-redef]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TEXT = type(b"".decode("ascii"))


def encoding_of(head):
    # type: (bytes) -> str
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows as a NUL in every other byte.
    even, odd = head[0:400:2], head[1:400:2]
    if odd.count(b"\0") > 0.8 * len(odd) and b"\0" not in even:
        return "utf-16-le"
    if even.count(b"\0") > 0.8 * len(even) and b"\0" not in odd:
        return "utf-16-be"
    return "utf-8-sig"


def decode(data):
    # type: (bytes) -> str
    """Decode as the consumers of a host's files do: a byte order mark stays, so that it can be reported."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def as_text(value):
    # type: (Any) -> str
    if isinstance(value, bytes):
        return decode(value)
    try:
        return TEXT(value)
    except UnicodeError:
        return decode(bytes(value))


def is_text(value):
    # type: (Any) -> bool
    return isinstance(value, (bytes, TEXT))


def shell_quote(value):
    # type: (Any) -> str
    return quote(as_text(value))


def last_line(text):
    # type: (str) -> str
    return text.strip().rpartition("\n")[2].strip()[:400]


def version_numbers(text):
    # type: (str | None) -> tuple[int, ...]
    """Return the first dotted number in the text, or () when there is none."""
    found = re.search(r"[0-9]{1,9}(?:\.[0-9]{1,9})+", text or "")
    return tuple(int(part) for part in found.group().split(".")) if found else ()
