"""Tells a running module when nobody waits for its answer any more."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import time

SECONDS_BETWEEN_TUGS = 0.5
_STDOUT = 1


class Abandoned(Exception):
    """The run was interrupted."""


class Lifeline:
    """ssh can outlive Ansible, and learns that its reader is gone only when it has something to pass on.

    So the module writes empty lines, which Ansible skips.
    """

    def __init__(self):
        # type: () -> None
        self._tugged = time.time()

    def check(self):
        # type: () -> None
        if abs(time.time() - self._tugged) >= SECONDS_BETWEEN_TUGS:
            self._tugged = time.time()
            try:
                os.write(_STDOUT, b"\n")
            except EnvironmentError:
                raise Abandoned()
