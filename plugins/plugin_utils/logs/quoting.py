"""Quotes a matched line as evidence: without secrets, and short enough to read."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ...module_utils.redaction import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired, TypedDict

    from .matching import Matcher
    from .scanner import Hit, Record, Source

    Quote = TypedDict("Quote", {"source": str, "line": "int | None", "text": str, "in_file": NotRequired[bool]})

QUOTE_LENGTH = 420
REASON_LENGTH = 1200  # where no rule knows a message, the reader has only its words
TAIL_LENGTH = 120  # Go puts the innermost error last
_FIELD = re.compile(r'"(?:msg|stderr|stdout|module_stderr|module_stdout|assertion|reason)": "')
_NEXT_FIELD = re.compile(r'"(?:\}?$|, "[\w-]+": )')


def _shortened(text, length):
    # type: (str, int) -> str
    return "%s ... %s" % (text[: length - TAIL_LENGTH], text[-TAIL_LENGTH:]) if len(text) > length else text


def quote_text(source, line, text):
    # type: (Source, int, str) -> Quote
    """The text has to be free of secrets already."""
    shown = {"source": source.name, "line": line or None, "text": _shortened(text, REASON_LENGTH)}  # type: Quote
    if not source.is_a_file:
        shown["in_file"] = False
    return shown


def quote(record, focus=0, length=QUOTE_LENGTH):
    # type: (Record, int, int) -> Quote
    text = redact(record.text)
    # Of a result, only the field that matched is evidence. Its command and arguments may hold anything.
    fields = list(_FIELD.finditer(text, 0, focus + 1)) if record.result else []
    if fields and not _NEXT_FIELD.search(text[fields[-1].end() : focus + 20].rstrip('"}')):
        text, focus = _NEXT_FIELD.split(text[fields[-1].end() :])[0], max(0, focus - fields[-1].end())
    start = max(0, min(focus - 120, len(text) - length))
    shown = _shortened(text[start:].strip().rstrip(","), length)
    return quote_text(record.source, record.line, "... " + shown if start else shown)


def quote_hit(matcher, hit, length=QUOTE_LENGTH):
    # type: (Matcher, Hit, int) -> tuple[Quote, dict[str, str]]
    """Return the last line of a hit, and its values. They are captured anew, from the line without secrets."""
    last = hit.records[-1]
    focus, values = matcher.values(hit.rule, redact(last.text))
    return quote(last, focus, length), values
