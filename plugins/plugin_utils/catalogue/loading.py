"""Reads the built-in rule files and the user's, so that the judge does not have to."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ...module_utils.text import as_text
from ..files import read_text
from .rules import Catalogue

_CAUSES = os.path.join(os.path.dirname(os.path.abspath(__file__)), "causes")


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
