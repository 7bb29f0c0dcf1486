"""Reads the user's files and the built-in rules, so that the judge does not have to."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ..module_utils.text import as_text, decode, encoding_of
from .catalogue import Catalogue
from .errors import InputError

MAX_TEXT_FILE_BYTES = 4 << 20
_CAUSES = os.path.join(os.path.dirname(os.path.abspath(__file__)), "causes")


def unreadable(path, error):
    # type: (str, EnvironmentError) -> InputError
    return InputError("%s: %s" % (as_text(path), as_text(error.strerror or error)))


def read_bytes(path):
    # type: (str) -> bytes
    try:
        with open(os.path.expanduser(path), "rb") as stream:
            data = stream.read(MAX_TEXT_FILE_BYTES + 1)
    except EnvironmentError as error:
        raise unreadable(path, error)
    if len(data) > MAX_TEXT_FILE_BYTES:
        raise InputError("%s: over the limit of %d MB" % (as_text(path), MAX_TEXT_FILE_BYTES >> 20))
    return data


def read_text(path):
    # type: (str) -> str
    data = read_bytes(path)
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        return decode(data)


def _rule_files_in(folder):
    # type: (str) -> list[str]
    return [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith((".yml", ".yaml"))]


def read_rules(paths):
    # type: (list[str]) -> list[dict[str, str]]
    """Return the user's rule files in the form that evidence keeps them in."""
    found = []  # type: list[str]
    for path in map(os.path.expanduser, paths):
        found += _rule_files_in(path) if os.path.isdir(path) else [path]
    return [{"path": as_text(path), "text": read_text(path)} for path in found]


def load_catalogue(user_rules=()):
    # type: (list[dict[str, str]] | tuple[()]) -> Catalogue
    built_in = [(os.path.basename(path), read_text(path)) for path in _rule_files_in(_CAUSES)]
    return Catalogue(built_in, [(rules["path"], rules["text"]) for rules in user_rules])
