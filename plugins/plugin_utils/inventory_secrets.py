"""Finds the values of the inventory's secrets, so that they can be kept out of evidence."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..module_utils.redaction import secrets_in
from ..module_utils.secrets.names import is_no_secret, is_secret_name
from ..module_utils.text import as_text, is_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping

# A variable may go on after the telling word, as in vault_token_prod, unless it goes on to say that it is a setting.
_TELLING_WORD = re.compile(r"(?i)password|passwd|secret|token")
_A_SETTING = re.compile(
    r"(?i)(?:^|_)(?:name|namespace|file|path|dir|url|ttl|seconds|timeout|age|length|enabled?|type|kind|method|mode|"
    r"algorithm|provider|resource|image|repo|version|tag|host|server|registry|port|email|group)s?$|"
    r"(?:^|_)user(?:name)?$"
)
_LOOKUP_THAT_MAY_ACT = re.compile(
    r"""\b(lookup|query|q)\s*\((?!\s*\\?["'](ansible\.builtin\.)?(env|file|ini)\\?["'])"""
)
_ANSIBLES_OWN = ("hostvars", "vars", "groups", "play_hosts")
_WHAT_A_TASK_PRINTED = ("stdout", "stderr", "stdout_lines", "stderr_lines")
MAX_DEPTH = 5


def _members(value, all_are_secret):
    # type: (object, bool) -> list[tuple[object, bool]]
    """The items of a list or a table, each with whether it is a secret."""
    if not isinstance(value, dict):
        return [(item, all_are_secret) for item in value] if isinstance(value, list) else []
    secret = {key for key in value if is_secret_name(as_text(key))}
    if "value" in value and is_text(value.get("name")) and is_secret_name(as_text(value["name"])):
        secret.add("value")
    if all_are_secret and not secret:  # users and their passwords
        secret = {key for key in value if not _A_SETTING.search(as_text(key))}
    return [(item, key in secret) for key, item in value.items() if key not in _WHAT_A_TASK_PRINTED]


def _candidates(value, is_secret, depth=0):
    # type: (object, bool, int) -> Iterator[tuple[object, bool]]
    """Yield each value that is a secret (True) or holds one in its text (False).

    A value stays the object that it is: a copy or a slice would lose Ansible's mark that a host's text is no template.
    """
    if isinstance(value, (dict, list)):
        # Deeper down, a list called `secrets` names Kubernetes' objects.
        for item, holds_one in _members(value, is_secret and not depth) if depth < MAX_DEPTH else []:
            for found in _candidates(item, holds_one, depth + 1):
                yield found
    elif is_secret and not isinstance(value, (bool, type(None))):
        yield value, True
    elif is_text(value) and secrets_in(as_text(value).replace("{{ ", "x").replace(" }}", "")):
        yield value, False


def _only_reads(text, raw, seen):
    # type: (str, Mapping[str, object], set[str]) -> bool
    """Whether a template, with the variables that it names, can be filled without running or writing anything."""
    names = {name for name in re.findall(r"\w+", text) if name in raw} - seen if "{" in text else set()
    seen.update(names)
    if _LOOKUP_THAT_MAY_ACT.search(text) or names.intersection(_ANSIBLES_OWN):
        return False
    return all(_only_reads(as_text(raw[name]), raw, seen) for name in names)


def _filled(value, raw, template):
    # type: (object, Mapping[str, object], Callable[[object], object]) -> object
    text = None
    try:
        text = as_text(value)
        return template(value) if "{{" in text and _only_reads(text, raw, set()) else text
    except Exception:  # what this run cannot decrypt or fill, it cannot have given to a host either
        return text


def find_secrets(raw, template):
    # type: (Mapping[str, object], Callable[[object], object]) -> list[str]
    found = []  # type: list[str]
    for name in list(raw):
        has_a_secrets_name = is_secret_name(name) or bool(_TELLING_WORD.search(name) and not _A_SETTING.search(name))
        if not has_a_secrets_name and (name in _ANSIBLES_OWN or name.startswith("ansible_")):
            continue
        for written, is_secret in _candidates(raw[name], has_a_secrets_name):
            for value, is_whole in _candidates(_filled(written, raw, template), is_secret):
                found += ([as_text(value)] if is_whole else []) + secrets_in(as_text(value))
    return [text for text in found if not is_no_secret(text)]
