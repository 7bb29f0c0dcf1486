"""What surrounds a line: the Ansible run, task and result, the shell prompt, the `systemctl status` block."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from .prefix import NODE, program_family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# A result that did not stop its host, this many tasks before the end, was not the reason for the end.
TASKS_TO_FORGET = 25


class Run:
    def __init__(self):
        # type: () -> None
        self.tasks = 0
        self.has_recap = False
        self.recap_failed = False
        self.last_failure = None  # type: Result | None
        self.next = None  # type: Run | None


class Task:
    def __init__(self, run, role=""):
        # type: (Run, str) -> None
        run.tasks += 1
        self.run = run
        self.role = role
        self.number = run.tasks
        self.statuses = set()  # type: set[str]


class Result:
    def __init__(self, task, host, status):
        # type: (Task, str, str) -> None
        self.task = task
        self.host = host
        self.status = status
        task.statuses.add(status)

    def ended_well(self):
        # type: () -> bool
        """Whether the Ansible output itself shows that what this result holds no longer matters."""
        run, statuses = self.task.run, self.task.statuses
        if run.has_recap and not run.recap_failed:
            return True
        if run.next and (run.next.has_recap or run.next.last_failure):
            return True
        if self.status == "retry" and "ok" in statuses and "failed" not in statuses:
            return True
        # A role may ignore a failure in order to collect logs, and then stop. It never leaves that to another role.
        stop = run.last_failure
        stopped_in = stop.task.role if stop and stop.status == "failed" else ""
        if self.status == "ignored" and self.task.role and stopped_in not in ("", self.task.role):
            return True
        return self.status != "failed" and run.tasks - self.task.number > TASKS_TO_FORGET


class Context:
    def __init__(self):
        # type: () -> None
        self.host = ""
        self.result = None  # type: Result | None
        self.in_node_status = False
        self.ansible_hosts = set()  # type: set[str]
        self._run = Run()
        self._task = Task(self._run)
        self._failures = []  # type: list[Result]

    def _on_task(self, found):
        # type: (re.Match[str]) -> None
        if self._run.has_recap:
            self._run.next = Run()
            self._run = self._run.next
        self._task, self._failures = Task(self._run, found.group(1) or ""), []
        self.host, self.result = "", Result(self._task, "", "ok")

    def _begin_result(self, host, status):
        # type: (str, str) -> None
        self.host, self.result = host, Result(self._task, host, status)
        if host:
            self.ansible_hosts.add(host)
        if status == "failed":
            self._run.last_failure = self.result
            self._failures.append(self.result)

    def _on_result(self, found):
        # type: (re.Match[str]) -> None
        self._begin_result(found.group(2), "failed" if found.group(1)[:2].lower() == "fa" else "ok")

    def _on_retry(self, found):
        # type: (re.Match[str]) -> None
        self._begin_result(found.group(1) or "", "retry")

    def _on_json_host(self, found):
        # type: (re.Match[str]) -> None
        self._task = Task(self._run)
        self._begin_result(found.group(1), "ok")

    def _on_json_failure(self, found):
        # type: (re.Match[str]) -> None
        if self.result:
            self.result.status = "failed"

    def _on_ignoring(self, found):
        # type: (re.Match[str]) -> None
        for result in self._failures:
            if result.host == self.host:
                result.status = "ignored"

    def _on_recap(self, found):
        # type: (re.Match[str]) -> None
        self._run.has_recap = True
        failed = any(int(count) for count in found.groups())
        self._run.recap_failed = self._run.recap_failed or failed
        self.host, self.result = "", Result(self._task, "", "failed") if self._run.recap_failed else None

    def _on_prompt(self, found):
        # type: (re.Match[str]) -> None
        self.host, self.result, self.in_node_status = found.group(1), None, False

    def _on_status(self, found):
        # type: (re.Match[str]) -> None
        self.in_node_status = program_family(found.group(1)) == NODE


HANDLERS = [
    (r"(?:^|[\s|>])(?:TASK \[|PLAY \[|RUNNING HANDLER \[)(?:([\w./-]+) : )?", Context._on_task),
    (
        r"(?:^|[\s|>])(fatal: \[|failed: \[|ok: \[|changed: \[)([\w.:-]+)(?: -> [^\]]+)?\](?:$|[:\s])",
        Context._on_result,
    ),
    (r"FAILED - RETRYING: (?:\[([\w.:-]+))?", Context._on_retry),
    (r'^ {24}"([\w.:-]+)": \{\s*$', Context._on_json_host),
    (r'^ {28}"failed": true', Context._on_json_failure),
    (r"\.\.\.ignoring", Context._on_ignoring),
    (r"ok=\d+ +changed=\d+ +unreachable=(\d+) +failed=(\d+)", Context._on_recap),
    (r'^ {12}"(?:failures|unreachable)": (\d+)', Context._on_recap),
    (r"\[\w+@([\w.-]+) [^\]]*\][#$] ", Context._on_prompt),
    (r"\w@([\w.-]+):\S*[#$] ", Context._on_prompt),
    (r"Loaded: loaded \(/[\w/]*/([\w@-]+)\.service", Context._on_status),
]  # type: list[tuple[str, Callable[[Context, re.Match[str]], None]]]
