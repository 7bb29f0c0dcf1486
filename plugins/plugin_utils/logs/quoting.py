"""Quotes a matched line as evidence: without secrets, and short enough to read."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...module_utils.redaction import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .scanner import Hit, Matcher, Occurrence

QUOTE_LENGTH = 420
TAIL_LENGTH = 120  # Go puts the innermost error last


def quote(occurrence, focus=0):
    # type: (Occurrence, int) -> dict[str, Any]
    text = redact(occurrence.text)
    start = max(0, min(focus - 120, len(text) - QUOTE_LENGTH))
    shown = text[start:].strip().rstrip(",")
    if len(shown) > QUOTE_LENGTH:
        shown = "%s ... %s" % (shown[: QUOTE_LENGTH - TAIL_LENGTH], shown[-TAIL_LENGTH:])
    if start:
        shown = "... " + shown
    return {"source": occurrence.source.name, "line": occurrence.line or None, "text": shown}


def quote_hit(matcher, hit):
    # type: (Matcher, Hit) -> tuple[dict[str, Any], dict[str, str]]
    """Return the last line of a hit, and its values. They are captured anew, from the line without secrets."""
    last = hit.occurrences[-1]
    focus, values = matcher.values(hit.rule, redact(last.text))
    return quote(last, focus), values
