"""Picks single values out of YAML or JSON. RHEL 7 hosts have no PyYAML."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

_SCALAR = r"""(?:"([^"\n]*)"|'([^'\n]*)'|([^\s,\]}#"'\[{][^\s,\]}]*))"""


def _pattern(key, top_level):
    # type: (str, bool) -> str
    name = re.escape(key)
    start = r"^" if top_level else r"(?:^|(?<=[\s{,]))"
    # The value may be the first item of a list, as kubeletArguments has them.
    return r"""(?:%s'?%s'?|"%s")[ \t]*:(?:[ \t]*\[\s*|[ \t]*\n\s*- +|[ \t]*)%s""" % (start, name, name, _SCALAR)


def _without_comments(text):
    # type: (str) -> str
    lines = text.encode("utf-8").decode("utf-8-sig").splitlines()
    return "\n".join(line.partition(" #")[0].rstrip() for line in lines if line.strip()[:1] not in ("", "#"))


def values(text, key, top_level=False):
    # type: (str | None, str, bool) -> list[str]
    found = re.findall(_pattern(key, top_level), _without_comments(text or ""), re.MULTILINE)
    return [double or single or plain for double, single, plain in found if plain not in ("null", "~")]


def value(text, key, top_level=False):
    # type: (str | None, str, bool) -> str | None
    return (values(text, key, top_level) or [""])[0] or None


def section(text, key):
    # type: (str | None, str) -> str
    """Return what is nested under a top-level key."""
    pattern = r"^%s:(.*(?:\n(?:[ \t]|- ).*)*)" % re.escape(key)
    found = re.search(pattern, _without_comments(text or ""), re.MULTILINE)
    return found.group(1) if found else ""
