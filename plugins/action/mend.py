"""The steps of the repair role."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..plugin_utils.controller.repair.steps import Repairs
from ..plugin_utils.controller.step import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..plugin_utils.controller.internals import TaskVars
    from ..plugin_utils.controller.setup import Setup


class ActionModule(Step):
    def step(self, setup, task_vars):
        # type: (Setup, TaskVars) -> dict[str, object]
        repairs = Repairs(self, task_vars, setup)
        return {"plan": repairs.plan, "hosts": repairs.on_host, "requests": repairs.approve}[self.arguments["step"]]()
