"""An action that writes `value` to the file `name`, as a playbook would see it."""

import json
import os

from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        with open(os.path.join(os.environ["STAND_IN_FOLDER"], "results", self._task.args["name"]), "w") as stream:
            stream.write(json.dumps(self._task.args["value"], default=str))
        return {}
