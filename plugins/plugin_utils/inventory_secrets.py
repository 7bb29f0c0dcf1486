"""Finds the values of the inventory's secrets, so that they can be kept out of evidence."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..module_utils.text import as_text, is_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from typing import Any

_SECRET_NAME = re.compile(r"(?i)password|passwd|_(pass|pwd?)$|secret|token|(certificate|access|api)_?key$")
# Inside a structure, such as an identity provider, `secretName` and its like are common and hold no secret.
_SECRET_KEY = re.compile(r"(?i)(password|passwd|secret|token)$")
_SECRET_IN_TEXT = re.compile(r"""(?i)(?:password|passwd|secret|token)["']\s*:\s*(["'])(.+?)\1""")
_LOOKUP_THAT_MAY_ACT = re.compile(
    r"""\b(lookup|query|q)\s*\((?!\s*\\?["'](ansible\.builtin\.)?(env|file|ini)\\?["'])"""
)
_ANSIBLES_OWN = ("hostvars", "vars", "groups", "play_hosts")
MAX_DEPTH = 5


def _candidates(value, is_secret, depth=0):
    # type: (Any, bool, int) -> Iterator[tuple[Any, bool]]
    """Yield each value that is a secret (True) or holds one in its text (False).

    A value stays the object that it is: a copy or a slice would lose Ansible's mark that a host's text is no template.
    """
    if isinstance(value, (dict, list)):
        items = value.items() if isinstance(value, dict) else [("", item) for item in value]
        for key, item in items if depth < MAX_DEPTH else []:
            # In a structure with a secret's name, only a table of plain values is all secret: users to passwords.
            inherits = is_secret and not depth and not isinstance(item, (dict, list))
            for found in _candidates(item, inherits or bool(_SECRET_KEY.search(as_text(key))), depth + 1):
                yield found
    elif is_secret and not isinstance(value, (bool, type(None))):
        yield value, True
    elif is_text(value) and _SECRET_IN_TEXT.search(as_text(value)):
        yield value, False


def _only_reads(text, raw, seen):
    # type: (str, Mapping[str, Any], set[str]) -> bool
    """Whether a template, with the variables that it names, can be filled without running or writing anything."""
    names = {name for name in re.findall(r"\w+", text) if name in raw} - seen if "{" in text else set()
    seen.update(names)
    if _LOOKUP_THAT_MAY_ACT.search(text) or names.intersection(_ANSIBLES_OWN):
        return False
    return all(_only_reads(as_text(raw[name]), raw, seen) for name in names)


def _filled(value, raw, template):
    # type: (Any, Mapping[str, Any], Callable[[Any], Any]) -> Any
    text = None
    try:
        text = as_text(value)
        return template(value) if "{{" in text and _only_reads(text, raw, set()) else text
    except Exception:  # what this run cannot decrypt or fill, it cannot have given to a host either
        return text


def find_secrets(raw, template):
    # type: (Mapping[str, Any], Callable[[Any], Any]) -> list[str]
    found = []  # type: list[str]
    for name in list(raw):
        has_a_secrets_name = bool(_SECRET_NAME.search(name))
        if not has_a_secrets_name and (name in _ANSIBLES_OWN or name.startswith("ansible_")):
            continue
        for written, is_secret in _candidates(raw[name], has_a_secrets_name):
            for value, is_whole in _candidates(_filled(written, raw, template), is_secret):
                text = as_text(value)
                found += [text] if is_whole else [secret for _, secret in _SECRET_IN_TEXT.findall(text)]
    return [text for text in found if text.lower() not in ("true", "false")]
