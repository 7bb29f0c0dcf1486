"""Removes secrets from text and from data. Each file in secrets/ finds one kind, by where it stands or by its value."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from .secrets import commands, names, pairs, tokens, urls
from .secrets.known import Known, places
from .secrets.names import MASK
from .text import as_text, is_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import TypeVar

    Data = TypeVar("Data")

ECHOES_SOUGHT = 50
SHAPES_REMEMBERED = 20000
_DIGITS_ALIKE = bytes(bytearray(range(256))).replace(b"0123456789", b"0" * 10)
_LOGS = ("journals", "container_logs", "task_output")
_MESSAGES = ("text", "error", "why", "msg")
_ONE_WORD = re.compile(r"[\w./:-]*\Z")
_UNQUOTED = re.compile(r"[^'\"]+")
_CAPITAL = re.compile(r"[A-Z]+")
_PERCENT = re.compile(r"%(?:25)?([0-9A-Fa-f]{2})")
_ENCODED_WORD = re.compile(r"(?<![\w.%+~-])[\w.+~-]*%[\w.%+~-]+")
_WORTH_SEEKING = re.compile(r"(?=.*[A-Za-z])(?=.*[0-9])(?![a-z0-9]+[./-][a-z0-9./-]*\Z).{8,200}\Z")
_LAST_WORD = re.compile(r"(?<!\S)[\w+/=]{4,}\s*\Z")
_VALUE_FOLLOWS = re.compile(r"(?i)(certificate key):\s*\Z|([\w.-]+): [|>][-+]?\s*\Z")


def _unescaped(text):
    # type: (str) -> str
    return _PERCENT.sub(lambda found: as_text(bytes(bytearray([int(found.group(1), 16)]))), text)


def _by_structure(text):
    # type: (str) -> list[tuple[int, int]]
    lower = text.lower()
    if len(lower) != len(text):  # a few letters grow in lower case, and the spans must fit both
        lower = _CAPITAL.sub(lambda found: found.group().lower(), text)
    found = pairs.spans(text, lower) + commands.spans(text) + urls.spans(text) + tokens.spans(text, lower)
    return [span for span in found if not names.is_no_secret(text[span[0] : span[1]])]


def _found(text):
    # type: (str) -> list[tuple[int, int]]
    spans = _by_structure(text)
    if "%" in text:
        spans += [word.span() for word in _ENCODED_WORD.finditer(text) if _by_structure(_unescaped(word.group()))]
    return spans + [span for value in _echoes([(text, spans)]) for span in places(text, value)] if spans else spans


def _masked(text, spans):
    # type: (str, list[tuple[int, int]]) -> str
    kept, position = [], 0  # type: list[str], int
    for start, end in sorted(spans):
        if start > position or not kept:
            kept += [text[position:start], MASK]
        position = max(position, end)
    return "".join(kept) + text[position:] if kept else text


def _echoes(found):
    # type: (Iterable[tuple[str, list[tuple[int, int]]]]) -> list[str]
    """What stands beside its name in one place may stand bare in another: a command, and then its complaint."""
    values = {text[start:end] for text, spans in found for start, end in spans if end - start <= 200}
    return sorted(value for value in values if _WORTH_SEEKING.match(value) and MASK not in value)[:ECHOES_SOUGHT]


def _across_lines(lines, find):
    # type: (Iterable[str], Callable[[str], list[tuple[int, int]]]) -> Iterator[tuple[str, list[tuple[int, int]]]]
    """Yield each line with its secrets, those too that only the line before gives away. A key's body is left out."""
    before, in_key = "", False
    for line in lines:
        if in_key and _LAST_WORD.search(line) and not tokens.KEY_END.search(line):
            continue
        in_key = bool(tokens.KEY_BEGIN.search(line)) and not tokens.KEY_END.search(line)
        spans = find(line) + pairs.spans_after(before, line)
        label = _VALUE_FOLLOWS.search(before[-60:]) if before.rstrip().endswith((":", "|", ">", "-")) else None
        if label and names.is_secret_name(label.group(1) or label.group(2)) and line.strip():
            end = len(line.rstrip())
            spans.append((end - len(line.rsplit(None, 1)[-1]), end))
        yield line, [span for span in spans if span[0] < span[1]]
        before = line


def mapped(value, change, key=""):
    # type: (Data, Callable[[str, str], str], str) -> Data
    """Copy plain data. `change` gets each text, and the nearest key above it."""
    copy = value  # type: object
    if is_text(value):
        copy = change(as_text(value), key)
    elif isinstance(value, dict):
        copy = {name: mapped(item, change, name) for name, item in value.items()}
    elif isinstance(value, (list, tuple)):
        copy = [mapped(item, change, key) for item in value]
    return copy  # type: ignore[return-value]


def secret_values(settings):
    # type: (Iterable[tuple[str, str | None]]) -> list[str]
    """Return the secrets among (name, value) pairs: an environment, a command's flags, or a file's settings."""
    found = []  # type: list[str]
    for name, value in settings:
        text = as_text(value or "")
        found += [text] if names.is_secret_name(name) else []
        found += secrets_in(text)
    return [text for text in found if not names.is_no_secret(text)]


def secrets_in(text):
    # type: (str) -> list[str]
    """Return the values that a text itself marks as secret, such as a proxy's password or a flag among others."""
    lower = _CAPITAL.sub(lambda found: found.group().lower(), text)
    found = [text[start:end] for start, end in pairs.spans(text, lower) + commands.spans(text)]
    found += [text[start:end] for start, end in tokens.of_a_known_make(text)]
    for start, end in urls.userinfo(text):
        user, colon, password = text[start:end].partition(":")
        secret = password if colon else user if len(user) >= 8 else ""  # a short user alone is a name, such as git
        found += [secret, _unescaped(secret)]
    return [value for value in found if not names.is_no_secret(value)]


class Redactor:
    def __init__(self, secrets=()):
        # type: (Iterable[str]) -> None
        """`secrets` are values known to be secret. They go wherever they stand, and however they are encoded."""
        self._known = Known(as_text(secret) for secret in secrets)
        self._harmless = set()  # type: set[bytes]

    def _found_in_a_log(self, line):
        # type: (str) -> list[tuple[int, int]]
        """A cluster's hosts log the same lines but for their digits, and nearly all of those hold no secret."""
        shape = line.encode("utf-8", "backslashreplace").translate(_DIGITS_ALIKE)
        if shape in self._harmless:
            return []
        spans = _found(line)
        if not spans and len(self._harmless) < SHAPES_REMEMBERED:
            self._harmless.add(shape)
        return spans

    def text(self, text):
        # type: (str) -> str
        """For what a program or a user wrote."""
        return _masked(text, _found(text) + self._known.spans(text))

    def lines(self, lines):
        # type: (Iterable[str]) -> list[str]
        found = list(_across_lines(lines, self._found_in_a_log))
        whole = "\n".join(line for line, _ in found)
        known, echoes = self._known.within(whole), Known(_echoes(found)).within(whole)
        if not (known or echoes):
            return [_masked(line, spans) for line, spans in found]
        return [_masked(line, spans + known.spans(line) + echoes.spans(line)) for line, spans in found]

    def prose(self, text):
        # type: (str) -> str
        """For our own sentences, which speak of tokens and passwords. Only what can be nothing but a secret goes."""
        spans = self._known.strong_spans(text) + urls.userinfo(text) + tokens.of_a_known_make(text)
        # Were one quote of a pair to go, the next value in a command would no longer be quoted.
        return _masked(text, [part.span() for start, end in spans for part in _UNQUOTED.finditer(text, start, end)])

    def field(self, text, key):
        # type: (str, str) -> str
        """For a text in a record. One word is a name, a path or a digest, which the checks compare."""
        if key in _MESSAGES or not _ONE_WORD.match(text):
            return self.text(text)
        spans = tokens.of_a_known_make(text) if len(text) >= tokens.SHORTEST_RANDOM else []
        return _masked(text, spans + self._known.spans_in_a_name(text))

    def data(self, value, key="", in_a_log=False):
        # type: (Data, str, bool) -> Data
        """Copy facts or evidence without their secrets."""
        copy = value  # type: object
        if isinstance(value, dict):
            copy = {name: self.data(item, name, in_a_log or name in _LOGS) for name, item in value.items()}
        elif in_a_log and isinstance(value, list):
            copy = self.lines(as_text(line) for line in value)
        elif key != "rules":  # they are saved to be applied again, and a masked pattern would match other lines
            copy = mapped(value, self.field, key)
        return copy  # type: ignore[return-value]


redact = Redactor().text
