"""Runs a task that the intercept callback has taken over."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..plugin_utils.controller.intercept import guard
from ..plugin_utils.controller.internals import Action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ActionModule(Action):
    supports_raw_params = True

    def run(self, tmp=None, task_vars=None):
        # type: (None, dict[str, Any] | None) -> dict[str, Any]
        if not self.guard_settings:
            return {"failed": True, "msg": "Only the intercept callback uses this. A playbook can use wait_for_node."}
        return guard.run(self, task_vars or {})
