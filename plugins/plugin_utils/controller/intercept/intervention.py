"""Looks at the host of a task that has not succeeded, and carries out the decision."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import time

from ....module_utils.text import as_text
from ...installers.base import API, KUBEADM, NODES, PODS
from ..spool import Spool
from ..step import inert
from .decisions import FAIL, PASS, RETRY, WAIT, Decision, decide
from .guard import has_failed, output_of
from .watcher import Watcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .decisions import Situation
    from .guard import Guard

DOOMED = "doomed"
SECONDS_BETWEEN_LOOKS = {PODS: 4, API: 15, NODES: 60}


class Intervention:
    def __init__(self, guard):
        # type: (Guard) -> None
        settings = guard.settings
        self._guard = guard
        self._kind = settings["kind"]
        self._may_act = settings["mode"] == "retry"
        self._watcher = Watcher(guard.action, guard.task_vars, settings["installer"], self._kind, settings["name"])
        self._host = self._watcher.setup.host
        # Nodes take a while to appear, and hundreds may be waiting on one master.
        self._last_look = guard.began if self._kind == NODES else 0.0
        self._waited = 0.0
        self._retries_made = 0

    def _awaited(self):
        # type: () -> dict[str, Any]
        arguments = {} if self._guard.action.hides_output else self._guard.action.arguments
        if self._kind == PODS and arguments.get("name"):
            return {"pod": as_text(arguments["name"])}
        if arguments.get("kind") == "node" and arguments.get("name"):
            return {"nodes": {as_text(arguments["name"]): self._host}}
        nodes = arguments.get("node_list") or arguments.get("nodes") or []
        return {"nodes": {as_text(node).lower(): as_text(node) for node in nodes if node}}

    def _look(self):
        # type: () -> Situation
        guard = self._guard
        self._watcher.bind(guard.action, guard.task_vars)
        # Of a failed start or a missing pod or node, the task says only what the host says better.
        is_telling = self._kind in (API, KUBEADM) and not guard.action.hides_output
        now = self._watcher.look(self._awaited(), output_of(guard.result) if is_telling else [])
        self._last_look = time.time()
        now.task_seconds = self._last_look - guard.began
        now.waited_seconds, now.retries_made = self._waited, self._retries_made
        # systemd 219 reports a timeout as an error of the control process, so the journal has to tell.
        in_the_journal = now.case.timed_out_ago.get(now.host.name, now.task_seconds + 1) <= now.task_seconds
        now.timed_out = in_the_journal or "timeout was exceeded" in as_text(guard.result.get("msg"))
        return now

    def _hold(self):
        # type: () -> tuple[Situation, Decision]
        """Look and decide, again and again for as long as the decision is to wait."""
        limit = self._guard.settings["wait"]
        while True:
            began = time.time()
            now = self._look()
            decision = decide(now)
            if decision.action != WAIT or not self._may_act:
                return now, decision
            if self._waited >= limit:
                return now, Decision(WAIT, "%s, but the extra %d s are used up" % (decision.why, limit))
            self._watcher.pause(now, decision, limit)
            self._waited += time.time() - began

    def _end(self, now, decision):
        # type: (Situation, Decision) -> None
        self._watcher.explain(now, unexplained_too=True)
        if self._may_act and self._guard.action.retries:
            self._watcher.record("ended early", decision)
            self._guard.ending = inert("nodedoctor ended the retries. %s. See above." % decision.account)

    def after_a_failed_start(self):
        # type: () -> None
        guard = self._guard
        if not re.search(r"Unable to (re)?start service|Job for \S+ failed", as_text(guard.result.get("msg"))):
            return
        now, decision = self._hold()
        while decision.action == RETRY and self._may_act:
            self._watcher.record("ran it again", decision)
            self._retries_made += 1
            self._watcher.probe.call("command", {"argv": ["systemctl", "reset-failed", now.service("name")]})
            if not has_failed(guard.run_original()):
                return
            now, decision = self._hold()
        if decision.action == PASS and self._may_act:
            self._watcher.record("passed", decision)
            kept = {key: value for key, value in guard.result.items() if key != "exception"}
            guard.result = dict(kept, failed=False, changed=True, msg=inert("nodedoctor: " + decision.account))
        elif decision.action == FAIL:
            self._end(now, decision)
        else:
            self._watcher.explain(now, unexplained_too=True)
            if decision.action == WAIT and self._may_act:
                self._watcher.record("gave up", decision)

    def after_a_failure(self):
        # type: () -> None
        now = self._look()
        decision = decide(now)
        if decision.action == FAIL and self._kind == KUBEADM:
            Spool(DOOMED).put(self._host, True)
            self._end(now, decision)
        else:
            self._watcher.explain(now, unexplained_too=True)

    def before_a_blind_retry(self):
        # type: () -> None
        """A rescue task that repeats a doomed kubeadm run is skipped, if the host still shows the cause."""
        guard = self._guard
        earlier = next((guard.task_vars.get(name) for name in guard.settings["registers"]), None)
        if self._may_act and isinstance(earlier, dict) and has_failed(earlier) and Spool(DOOMED).get(self._host):
            now, decision = self._hold()
            if decision.action == FAIL:
                self._end(now, decision)
                guard.result = {key: earlier[key] for key in ("rc", "stdout", "stderr", "cmd") if key in earlier}

    def between_attempts(self, attempt):
        # type: (int) -> None
        is_last = attempt >= self._guard.action.retries
        if not is_last and time.time() - self._last_look < SECONDS_BETWEEN_LOOKS[self._kind]:
            return
        waited_before = self._waited
        now, decision = self._hold()
        held = self._waited - waited_before
        if decision.action == FAIL:
            self._end(now, decision)
            return
        if held and decision.action == WAIT:
            self._watcher.record("gave up", decision)
        elif held:
            self._watcher.record("waited", Decision(WAIT, "the pods were making progress"))
        # Until the last attempt, a cause that may pass is not worth an alarm.
        if is_last or any(seen.rule.lasting or seen.rule.id == "image-pull" for seen in now.errors):
            self._watcher.explain(now)
