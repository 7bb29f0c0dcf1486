"""One attempt of a watched task: runs the installer's own action, and calls for help only when that is needed."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from ....module_utils.text import as_text
from ...installers.base import API, KUBEADM, START
from ..spool import Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..internals import Action
    from .intervention import Intervention

# What the workers leave for the callback.
EVENTS, LOOKS, TROUBLE = "events", "looks", "trouble"
OUTPUT_LINES = 200


def output_of(result, limit=OUTPUT_LINES):
    # type: (Any, int) -> list[str]
    """The text of a task's result, wherever its module nests it."""
    if isinstance(result, dict):
        keys = ("stdout", "stderr", "msg", "results", "module_results")
        return [line for key in keys for line in output_of(result.get(key), limit)][-limit:]
    if isinstance(result, (list, tuple)):
        return [line for item in result[-limit:] for line in output_of(item, limit)]
    return [line[:2000] for line in as_text(result).splitlines() if line.strip()] if result else []


def has_failed(result):
    # type: (dict[str, Any]) -> bool
    return bool(result.get("failed", result.get("rc") not in (None, 0, "0"))) and not result.get("unreachable")


class Guard:
    """One watched task on one host. It outlives the action, which Ansible makes anew for each attempt."""

    def __init__(self, settings, action, task_vars):
        # type: (dict[str, Any], Action, dict[str, Any]) -> None
        self.settings = settings
        self.action = action
        self.task_vars = task_vars
        self.began = time.time()
        self.result = {}  # type: dict[str, Any]
        self.ending = None  # type: str | None
        self._attempts = {}  # type: dict[str, int]
        self._intervention = None  # type: Intervention | None
        self._has_given_up = False

    def run_original(self):
        # type: () -> dict[str, Any]
        self.result = self.action.run_as(self.settings["action"], self.task_vars)
        return self.result

    def _intervene(self, step):
        # type: (Callable[[Intervention], None]) -> None
        """Whatever goes wrong in our own code, the task keeps the result that the installer's action gave."""
        if self._has_given_up or self.ending:
            return
        try:
            from .intervention import Intervention  # the judge is slow to load, and a healthy run never needs it

            self._intervention = self._intervention or Intervention(self)
            step(self._intervention)
        except Exception as error:
            self._has_given_up = True
            why = getattr(error, "why", None) or "%s: %s" % (type(error).__name__, as_text(error))
            why = "(hidden by no_log)" if self.action.hides_output else why
            Spool(TROUBLE).claim("first", "%s: %s" % (self.task_vars.get("inventory_hostname"), why))

    def attempt(self):
        # type: () -> dict[str, Any]
        if self.action.check_mode:
            return self.run_original()
        kind, is_retried = self.settings["kind"], self.action.retries > 0
        item = repr(sorted(self.action.arguments.items()))
        number = self._attempts[item] = self._attempts.get(item, 0) + 1
        # A second attempt is the only sign that `until` was not met.
        if number > 1 and kind not in (START, KUBEADM):
            self._intervene(lambda helper: helper.between_attempts(number))
        elif number == 1 and kind == KUBEADM and is_retried:
            self._intervene(lambda helper: helper.before_a_blind_retry())
        if not (self.ending and kind == KUBEADM):
            self.run_original()
        if not has_failed(self.result):
            self.ending = None if kind == API else self.ending  # the API has answered after all
        elif kind == START:
            self._intervene(lambda helper: helper.after_a_failed_start())
        elif kind == KUBEADM or not is_retried:
            self._intervene(lambda helper: helper.after_a_failure())
        if not self.ending:
            return self.result
        self.action.stop_retrying()
        # Some modules put their whole answer in `msg`.
        return dict(self.result, failed=True, msg=self.ending, original_msg=self.result.get("msg"))


_GUARDS = {}  # type: dict[tuple[str, str], Guard]


def run(action, task_vars):
    # type: (Action, dict[str, Any]) -> dict[str, Any]
    settings = action.guard_settings
    guard = _GUARDS.setdefault((settings["id"], task_vars["inventory_hostname"]), Guard(settings, action, task_vars))
    guard.action, guard.task_vars = action, task_vars
    return guard.attempt()
