"""Turns what people and programs wrote into text, the same way on Python 2 and 3."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

try:
    from shlex import quote
except ImportError:
    from pipes import quote  # type: ignore[import-not-found,no-redef]

TEXT = type(b"".decode("ascii"))


def decode(data):
    # type: (bytes) -> str
    """Decode as the consumers of a host's files do: a byte order mark stays, so that it can be reported."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def as_text(value):
    # type: (object) -> str
    if isinstance(value, bytes):
        return decode(value)
    try:
        return TEXT(value)
    except UnicodeError:
        return decode(bytes(value))  # type: ignore[call-overload]  # on Python 2, this is str()


def is_text(value):
    # type: (object) -> bool
    return isinstance(value, (bytes, TEXT))


def shell_quote(value):
    # type: (object) -> str
    return quote(as_text(value))


def last_line(text):
    # type: (str) -> str
    return text.strip().rpartition("\n")[2].strip()[:400]


def version_numbers(text):
    # type: (str | None) -> tuple[int, ...]
    """Return the first dotted number in the text, or () when there is none."""
    found = re.search(r"[0-9]{1,9}(?:\.[0-9]{1,9})+", text or "")
    return tuple(int(part) for part in found.group().split(".")) if found else ()
