"""Patterns that only a text with a secret needs. Most hosts have none, and compiling is a tenth of a module's run."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re


class _CompiledOnUse:
    def __init__(self, source):
        # type: (str) -> None
        self._source = source

    def __getattr__(self, name):
        # type: (str) -> object
        setattr(self, name, getattr(re.compile(self._source), name))
        return getattr(self, name)


def pattern(source):
    # type: (str) -> re.Pattern[str]
    return _CompiledOnUse(source)  # type: ignore[return-value]
