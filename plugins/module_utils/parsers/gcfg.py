"""Reads a cloud config as Go's gcfg does. Python's INI parser accepts files that stop a kubelet."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_NAME = r"[^\W\d_](?:[^\W_]|-)*"
_SECTION = re.compile(r'\[\s*(%s)\s*(?:"((?:[^"\\]|\\["\\])+)")?\s*\]\s*(?:[#;].*)?$' % _NAME, re.UNICODE)
_VARIABLE = re.compile(r"(%s)[ \t\r]*(?:(=)|[#;]|$)" % _NAME, re.UNICODE)
_ESCAPES = {"\\": "\\", '"': '"', "n": "\n", "t": "\t"}


class GcfgError(Exception):
    """A syntax error. Its message never quotes the line, which may hold a password."""

    def __init__(self, line, message):
        # type: (int, str) -> None
        super(GcfgError, self).__init__(message)
        self.line = line


class Entry:
    """A variable or, with no key, a section header."""

    def __init__(self, line, section, key=None, value=None, cut_off="", named=False):
        # type: (int, str, str | None, str | None, str, bool) -> None
        self.line = line
        self.section = section
        self.key = key
        self.value = value
        self.cut_off = cut_off  # a comment that starts with no space before it, and so was not meant as one
        self.named = named  # a header of the form [Section "name"]


def _value(text, number, lines):
    # type: (str, int, Iterator[tuple[int, str]]) -> tuple[str, str]
    value = []  # type: list[str]
    kept = 0
    quoted = False
    text = text.lstrip(" \t")
    position = 0
    while position < len(text):
        character = text[position]
        position += 1
        if character == '"':
            quoted = not quoted
        elif character == "\\" and quoted:
            if text[position : position + 1] not in _ESCAPES:
                raise GcfgError(number, "unknown escape sequence")
            value.append(_ESCAPES[text[position]])
            position += 1
        elif character == "\\":
            if position < len(text):
                raise GcfgError(number, "a backslash outside double quotes must end the line")
            number, text = next(lines, (number, ""))
            position = 0
        elif character in "#;" and not quoted:
            return "".join(value[:kept]), text[position - 1 :] if kept == len(value) else ""
        else:
            value.append(character)
        if quoted or character not in " \t":
            kept = len(value)
    if quoted:
        raise GcfgError(number, "a double quote is never closed")
    return "".join(value[:kept]), ""


def _why_not_a_variable(line):
    # type: (str) -> str
    if re.match(r"[\w-]*_[\w-]*\s*=", line):
        return "a key has an underscore; gcfg allows letters, digits and hyphens"
    if re.match(r"[\w-]+\s*:", line):
        return "a key is followed by ':' instead of '='"
    return "this is neither a [section] nor `key = value`"


def parse(text):
    # type: (str) -> list[Entry]
    if "\0" in text:
        raise GcfgError(1, "the file is not UTF-8 text (UTF-16?)")
    if text.encode("utf-8").startswith(b"\xef\xbb\xbf"):
        raise GcfgError(1, "the file starts with a byte order mark")
    entries = []
    section = None
    lines = enumerate(text.replace("\r", "").split("\n"), 1)
    for number, raw in lines:
        line = raw.lstrip(" \t")
        if not line or line[0] in "#;":
            continue
        header, variable = _SECTION.match(line), _VARIABLE.match(line)
        if header:
            section = header.group(1).lower()
            entries.append(Entry(number, section, named=bool(header.group(2))))
        elif not variable and "\r" in text and "\n" not in text:
            raise GcfgError(number, "the lines end in a carriage return alone, so they are read as one")
        elif not variable:
            raise GcfgError(number, _why_not_a_variable(line))
        elif section is None:
            raise GcfgError(number, "a key comes before the first [section]")
        else:
            value, cut_off = _value(line[variable.end() :], number, lines) if variable.group(2) else (None, "")
            entries.append(Entry(number, section, variable.group(1).lower(), value, cut_off))
    return entries
