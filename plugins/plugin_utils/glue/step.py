"""The base of the actions that the roles are made of."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..errors import InputError
from ..report.terminal import printable
from .internals import Action
from .setup import Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def inert(text):
    # type: (str) -> str
    """Text that goes into a task's result: with no control codes, and nothing that Jinja could take for its own."""
    return printable(text).replace("{{", "{ {").replace("{%", "{ %").replace("{#", "{ #")


class Step(Action):
    _supports_check_mode = True

    def step(self, setup, task_vars):
        # type: (Setup, dict[str, Any]) -> dict[str, Any]
        raise NotImplementedError

    def run(self, tmp=None, task_vars=None):
        # type: (None, dict[str, Any] | None) -> dict[str, Any]
        task_vars = task_vars or {}
        try:
            return dict({"changed": False}, **self.step(Setup(self, task_vars), task_vars))
        except InputError as error:
            return {"changed": False, "failed": True, "msg": inert(error.message)}
