"""The regular expressions of rule files."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ...module_utils.text import as_text

_COMPILED = {}  # type: dict[str, re.Pattern[str]]


def compile_pattern(pattern):
    # type: (str) -> re.Pattern[str]
    """Compile for text in lower case, which is much faster to search than with re.IGNORECASE.

    Each `.*` and `.+` is bounded, so that a long line cannot make a pattern run away.
    """

    def rewrite(part):
        # type: (re.Match[str]) -> str
        syntax, character_class, wildcard = part.groups()
        if wildcard:
            # A group that ends the pattern takes the rest of the line. Any other wildcard stops as soon as it can.
            is_last = part.end() < len(pattern) and not pattern[part.end() :].strip(")") and part.group()[-1] != "?"
            return ".{%d,600}%s" % (wildcard == "+", "" if is_last else "?")
        if character_class:
            return re.sub(r"(\\.)|[^\\]", lambda one: one.group(1) or one.group().lower(), character_class)
        return syntax or part.group().lower()

    parts = r"(\\.|\(\?P[<=]\w+)|(\[\^?\]?(?:\\.|[^\]\\])*\])|\.([*+])\??|."
    return re.compile(re.sub(parts, rewrite, pattern))


def regex(pattern):
    # type: (str) -> re.Pattern[str]
    """Compile on first use. A run needs few of the patterns, and `re` itself remembers too few."""
    if pattern not in _COMPILED:
        _COMPILED[pattern] = compile_pattern(pattern)
    return _COMPILED[pattern]


def fault_of(pattern):
    # type: (str) -> str | None
    """Say why a pattern cannot be used, if it cannot."""
    try:
        matches_anything = regex(pattern).search("")
    except (re.error, OverflowError, RuntimeError) as error:
        return "not a regular expression: %s" % as_text(error)
    if matches_anything:
        return "this pattern matches every line"
    if re.search(r"\((?:\?:)?(?:\\?.|\[[^\]]*\])[+*](?:\\?.[?*])?\)[+*]", pattern):
        return "a repeat of a repeat, as in (a+)+, can take for ever to match"
    return None
