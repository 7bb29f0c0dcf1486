"""Looks at a host while a task waits, tells the operator what is new, and leaves a record for the summary."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from ....module_utils.text import as_text
from ... import evidence as evidence_format
from ...checks.case import DIAGNOSE
from ...installers.base import KUBEADM, START
from ...report import document, terminal
from .. import internals, reporting
from ..probe import NoAnswer, Probe
from ..setup import Setup
from ..spool import Spool
from .decisions import Situation
from .guard import EVENTS, LOOKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .decisions import Decision

SECONDS_BETWEEN_LOOKS = 3
SECONDS_BETWEEN_NEWS = 30


class Watcher:
    def __init__(self, action, task_vars, installer, kind, task):
        # type: (internals.Action, dict[str, Any], str | None, str, str) -> None
        self.setup = Setup(action, task_vars, installer)
        self.kind = kind
        self.task = task
        self._looked_at = action.delegate or self.setup.host
        # The task shows what the host is, even where the inventory's groups do not.
        initialises = kind == KUBEADM and "init" in as_text(action.arguments)
        on_a_master = action.delegate or initialises or kind not in (START, KUBEADM)
        self.setup.roles = sorted(set(self.setup.roles + (["master", "node"] if on_a_master else ["node"])))
        self._run = self.setup.describe_run(DIAGNOSE)
        self._judge = reporting.judge_for(self._run)
        self._explained = set()  # type: set[tuple[str, str]]
        self._last_news = 0.0
        self.bind(action, task_vars)

    def bind(self, action, task_vars):
        # type: (internals.Action, dict[str, Any]) -> None
        """Ansible makes a new action, and sometimes a new connection, for each attempt."""
        self.probe = Probe(action, task_vars, self.setup)

    def look(self, awaited, output=()):
        # type: (dict[str, Any], Any) -> Situation
        """Raises NoAnswer. The slow checks that only predict, such as DNS, are left to `diagnose`."""
        entry = self.probe.entry(DIAGNOSE, without=("dns",))
        if "problem" in entry:
            raise NoAnswer(entry["problem"]["kind"], entry["problem"]["why"])
        entry.update(awaited=awaited, task_output=self.probe.redactor.lines(output), skipped=["dns", "inventory"])
        if self._looked_at != self.setup.host:
            entry.update(variables={}, skipped=["dns", "inventory", "names"])
        run = dict(self._run, masters=[name for name in self._run["masters"] if name == self._looked_at])
        Spool(LOOKS).put(self.setup.host, {"run": self._run, "name": self._looked_at, "entry": entry})
        case = self._judge.case(evidence_format.new(run, {self._looked_at: entry}))
        return Situation(case, case.hosts[0], self.kind)

    def explain(self, now, unexplained_too=False):
        # type: (Situation, bool) -> None
        """Print each cause once."""
        for finding in document.build(now.case)["findings"]:
            key = (finding["id"], finding["severity"])
            is_vague = finding["id"] == "undetermined" or finding["confidence"] == "possible"
            if key not in self._explained and (unexplained_too if is_vague else finding["severity"] == "error"):
                self._explained.add(key)
                internals.show(terminal.paint(terminal.finding_lines(finding), internals.shows_colour()))

    def say(self, text):
        # type: (str) -> None
        internals.show(terminal.printable("nodedoctor: [%s] %s" % (self.setup.host, text)))

    def record(self, outcome, decision):
        # type: (str, Decision) -> None
        what = decision.account
        self.say("%s: %s." % (outcome, what))
        event = {"host": self.setup.host, "outcome": outcome, "what": '"%s": %s' % (self.task, what), "at": time.time()}
        Spool(EVENTS).put("%(host)s %(at)r" % event, event)

    def pause(self, now, decision, limit):
        # type: (Situation, Decision, float) -> None
        if time.time() - self._last_news >= SECONDS_BETWEEN_NEWS:
            self._last_news = time.time()
            awaited = now.pod or now.service("name")
            self.say("waiting for %s, %d of at most %d s: %s." % (awaited, now.waited_seconds, limit, decision.why))
        time.sleep(min(SECONDS_BETWEEN_LOOKS, max(0, limit - now.waited_seconds)))
