"""One attempt of a watched task: the installer's own action, and what the look at the host adds to it."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import time

from ...module_utils.text import as_text
from ..glue import internals
from ..glue.probe import NoAnswer
from ..glue.spool import Spool
from ..glue.step import inert
from ..installers.base import API, KUBEADM, NODES, PODS, START
from .decisions import FAIL, PASS, RETRY, WAIT, Decision, decide
from .watching import Watcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .decisions import Situation

TROUBLE, DOOMED = "trouble", "doomed"
SECONDS_BETWEEN_ATTEMPT_LOOKS = {PODS: 4, NODES: 60}
OUTPUT_LINES = 200


class _Memory:
    """What one task has been through on one host. A worker process lives just that long."""

    def __init__(self):
        # type: () -> None
        self.began = time.time()
        self.attempts = {}  # type: dict[str, int]
        self.last_look = 0.0
        self.waited = 0.0
        self.watcher = None  # type: Watcher | None
        self.ending = None  # type: str | None
        self.given_up = False
        self.result = {}  # type: dict[str, Any]


_MEMORIES = {}  # type: dict[tuple[str, str], _Memory]


def output_of(result, limit=OUTPUT_LINES):
    # type: (Any, int) -> list[str]
    """The text of a task's result, wherever its module nests it."""
    if isinstance(result, dict):
        keys = ("stdout", "stderr", "msg", "results", "module_results")
        return [line for key in keys for line in output_of(result.get(key), limit)][-limit:]
    if isinstance(result, (list, tuple)):
        return [line for item in result[-limit:] for line in output_of(item, limit)]
    return [line[:2000] for line in as_text(result).splitlines() if line.strip()] if result else []


def _has_failed(result):
    # type: (dict[str, Any]) -> bool
    return bool(result.get("failed", result.get("rc") not in (None, 0, "0"))) and not result.get("unreachable")


class Guard:
    def __init__(self, action, task_vars, settings):
        # type: (internals.Action, dict[str, Any], dict[str, Any]) -> None
        self._action = action
        self._task_vars = task_vars
        self._settings = settings
        self._kind = settings["kind"]
        self._may_act = settings["mode"] == "retry"
        self._host = as_text(task_vars.get("inventory_hostname"))
        self._memory = _MEMORIES.setdefault((settings["id"], self._host), _Memory())
        self._result = {}  # type: dict[str, Any]

    def _original(self):
        # type: () -> dict[str, Any]
        self._result = self._action.run_as(self._settings["action"], self._task_vars)
        self._memory.result = self._result
        return self._result

    def _safely(self, work):
        # type: (Callable[[], None]) -> None
        """Whatever goes wrong in our own code, the task keeps the result that the installer's action gave."""
        if self._memory.given_up:
            return
        try:
            work()
        except Exception as error:
            self._memory.given_up = True
            why = error.why if isinstance(error, NoAnswer) else "%s: %s" % (type(error).__name__, as_text(error))
            Spool(TROUBLE).claim(
                "first", "%s: %s" % (self._host, "(hidden by no_log)" if self._action.hides_output else why)
            )

    @property
    def _watcher(self):
        # type: () -> Watcher
        settings, memory = self._settings, self._memory
        if not memory.watcher:
            memory.watcher = Watcher(self._action, self._task_vars, settings["installer"], self._kind, settings["name"])
        return memory.watcher

    def _awaited(self):
        # type: () -> dict[str, Any]
        arguments = {} if self._action.hides_output else self._action.arguments
        if self._kind == PODS and arguments.get("name"):
            return {"pod": as_text(arguments["name"])}
        if arguments.get("kind") == "node" and arguments.get("name"):
            return {"nodes": {as_text(arguments["name"]): self._host}}
        nodes = arguments.get("node_list") or arguments.get("nodes") or []
        return (
            {"nodes": {as_text(node).lower(): as_text(node) for node in nodes if node}} if self._kind == NODES else {}
        )

    def _look(self):
        # type: () -> Situation
        self._watcher.bind(self._action, self._task_vars)
        # Of a failed start or a missing pod or node, the task says only what the host says better.
        is_telling = self._kind in (API, KUBEADM) and not self._action.hides_output
        output = output_of(self._memory.result) if is_telling else []
        now = self._watcher.look(self._awaited(), output)
        self._memory.last_look = time.time()
        now.task_seconds, now.waited_seconds = time.time() - self._memory.began, self._memory.waited
        return now

    def _hold(self, adjust=None):
        # type: (Callable[[Situation], None] | None) -> tuple[Situation, Decision]
        """Look and decide, again and again for as long as the decision is to wait."""
        limit = self._settings["wait"]
        while True:
            began = time.time()
            now = self._look()
            if adjust:
                adjust(now)
            decision = decide(now)
            if decision.action != WAIT or not self._may_act:
                return now, decision
            if self._memory.waited >= limit:
                return now, Decision(WAIT, "%s, but the extra %d s are used up" % (decision.why, limit))
            self._watcher.pause(now, decision, limit)
            self._memory.waited += time.time() - began

    def _end(self, now, decision):
        # type: (Situation, Decision) -> None
        self._watcher.explain(now, unexplained_too=True)
        if self._may_act and self._action.retries:
            self._watcher.record("ended early", decision)
            self._memory.ending = inert("nodedoctor ended the retries: %s. See the explanation above." % decision.why)
            if decision.cause:
                self._memory.ending = inert("%s: " % decision.cause) + self._memory.ending

    def _after_failed_start(self):
        # type: () -> None
        first = self._result
        if not re.search(r"Unable to (re)?start service|Job for \S+ failed", as_text(first.get("msg"))):
            return
        retries = [0]

        def adjust(now):
            # type: (Situation) -> None
            now.retries_made = retries[0]
            # systemd 219 reports a timeout as an error of the control process.
            seen_to = now.case.timed_out_ago.get(now.host.name, now.task_seconds + 1) <= now.task_seconds
            now.timed_out = seen_to or "timeout was exceeded" in as_text(self._result.get("msg"))

        now, decision = self._hold(adjust)
        while decision.action == RETRY and self._may_act:
            self._watcher.record("ran it again", decision)
            retries[0] += 1
            argv = ["systemctl", "reset-failed", now.service("name")]
            self._watcher.probe.call("command", {"argv": argv})
            if not _has_failed(self._original()):
                return
            now, decision = self._hold(adjust)
        if decision.action == PASS and self._may_act:
            self._watcher.record("passed", decision)
            passed = {key: value for key, value in first.items() if key != "exception"}
            self._result = dict(
                passed,
                failed=False,
                changed=True,
                msg=inert("nodedoctor: %s: %s" % (decision.cause or "recovered", decision.why)),
            )
        elif decision.action == FAIL:
            self._end(now, decision)
        else:
            self._watcher.explain(now, unexplained_too=True)
            if decision.action == WAIT and self._may_act:
                self._watcher.record("gave up", decision)

    def _after_failure(self):
        # type: () -> None
        now = self._look()
        decision = decide(now)
        if decision.action == FAIL and self._kind == KUBEADM:
            Spool(DOOMED).put(self._host, True)
            self._end(now, decision)
        else:
            self._watcher.explain(now, unexplained_too=True)

    def _before_blind_retry(self):
        # type: () -> None
        """A rescue task that repeats a doomed kubeadm run is skipped, if the host still shows the cause."""
        earlier = [self._task_vars.get(name) for name in self._settings["registers"]]
        if earlier and isinstance(earlier[0], dict) and _has_failed(earlier[0]) and Spool(DOOMED).get(self._host):
            now, decision = self._hold()
            if decision.action == FAIL:
                self._end(now, decision)
                self._result = {key: earlier[0][key] for key in ("rc", "stdout", "stderr", "cmd") if key in earlier[0]}

    def _between_attempts(self, attempt):
        # type: (int) -> None
        is_last = attempt >= self._action.retries
        interval = SECONDS_BETWEEN_ATTEMPT_LOOKS.get(self._kind, 15)
        # Nodes take a while to appear, and hundreds may be waiting on one master.
        since = max(self._memory.last_look, self._memory.began if self._kind == NODES else 0)
        if not is_last and time.time() - since < interval:
            return
        waited = self._memory.waited
        now, decision = self._hold()
        if decision.action == FAIL:
            self._end(now, decision)
            return
        if decision.action == WAIT and self._memory.waited > waited:
            self._watcher.record("gave up", decision)
        elif self._memory.waited > waited:
            self._watcher.record(
                "waited", Decision(WAIT, "%d s more, while the pods made progress" % (self._memory.waited - waited))
            )
        # Until the last attempt, a cause that may pass is not worth an alarm.
        if is_last or any(seen.rule.lasting or seen.rule.id == "image-pull" for seen in now.errors):
            self._watcher.explain(now)

    def run(self):
        # type: () -> dict[str, Any]
        if self._action.check_mode:
            return self._original()
        memory = self._memory
        item = repr(sorted(self._action.arguments.items()))
        attempt = memory.attempts[item] = memory.attempts.get(item, 0) + 1
        retried = self._action.retries > 0
        # A second attempt is the only sign that `until` was not met. A task that succeeds at once costs nothing.
        if attempt > 1 and self._kind not in (START, KUBEADM) and not memory.ending:
            self._safely(lambda: self._between_attempts(attempt))
        if attempt == 1 and self._kind == KUBEADM and retried and self._may_act:
            self._safely(self._before_blind_retry)
        if not (memory.ending and self._result):
            self._original()
        if _has_failed(self._result) and not memory.ending:
            if self._kind == START:
                self._safely(self._after_failed_start)
            elif self._kind == KUBEADM or not retried:
                self._safely(self._after_failure)
        if not memory.ending:
            return self._result
        self._action.stop_retrying()
        # Some modules put their whole answer in `msg`.
        return dict(self._result, failed=True, msg=memory.ending, original_msg=self._result.get("msg"))
