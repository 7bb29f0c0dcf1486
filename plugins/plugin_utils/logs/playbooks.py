"""Follows Ansible's markers through one file, and makes runs, tasks and results of them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections

from . import ansible_output as output
from .ansible_output import ECHO, EXCEPTION, FAILED, OK, RETRY
from .runs import BETWEEN, IGNORED, Result, Run, Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .ansible_output import Event

NAMES_KEPT = 200


class Playbooks:
    def __init__(self):
        # type: () -> None
        self.run = Run()
        self.failed_run = None  # type: Run | None
        self.hosts = set()  # type: set[str]
        self.playbooks = []  # type: list[str]
        self.host = ""
        self.unfinished = None  # type: Result | None  # a try that has failed, where no result has followed
        self.settled = []  # type: list[Result]  # failures that were not ignored, for the reader to take away
        self._task = Task(self.run)
        self._between = Result(self._task, BETWEEN)  # type: Result | None
        self._result = None  # type: Result | None
        self._result_end = 0
        self._failures = collections.OrderedDict()  # type: collections.OrderedDict[str, list[Result]]
        self._latest_failure = {}  # type: dict[str, Result]
        self._failed_tasks = set()  # type: set[str]
        self._ran_them_again = False

    def begin_block(self):
        # type: () -> None
        """Indexes start again. No result reaches into the next block."""
        self._result_end = 0

    def result_at(self, index):
        # type: (int) -> Result | None
        return self._result if index < self._result_end else self._between

    def host_at(self, index):
        # type: (int) -> str
        return self._result.at_fault if self._result and index < self._result_end else self.host

    def _settle(self):
        # type: () -> None
        for host, results in self._failures.items():
            whole = [result for result in results if result.reason and result.reason.is_known]
            self.run.stops[host] = (whole or results)[-1]
            results[-1].task.has_stopped_a_host = True
            self.settled += results
        self._failures.clear()

    def end_run(self):
        # type: () -> None
        """A run replaces one that failed if it fails too, or passes the task that had failed."""
        self._settle()
        run = self.run
        run.end()
        failures = run.failures.values()
        is_a_retry = self._ran_them_again or not self._failed_tasks
        if self.failed_run and (failures or (run.ended_well and is_a_retry)):
            self.failed_run.is_replaced = True
            self.failed_run = None
        if failures:
            self.failed_run, self._failed_tasks = run, {result.task.name for result in failures} - {""}

    def _begin_task(self, name):
        # type: (str) -> None
        self._settle()
        if self.run.recap:
            self.end_run()
            self.run, self._ran_them_again = Run(), False
        self._task = Task(self.run, name)
        self._ran_them_again = self._ran_them_again or name in self._failed_tasks
        self.host, self.unfinished, self._between = "", None, Result(self._task, BETWEEN)

    def _name_play(self, name):
        # type: (str) -> None
        if name and name not in self.run.plays and len(self.run.plays) < NAMES_KEPT:
            self.run.plays.append(name)

    def _new_result(self, event, host, line):
        # type: (Event, str, int) -> Result
        result = Result(self._task, event.kind, host, line)
        result.reason, result.delegate, result.is_bare = event.reason, event.delegate, event.is_bare
        # A task that runs on another host and names this one is about this one, as when a node is drained.
        is_about_it = event.reason and not event.is_unreachable and event.reason.names(host)
        result.at_fault = event.delegate if event.delegate and not is_about_it else host
        if host:
            self.hosts.add(host)
        self.host = host
        return result

    def _on_success(self, event, line):
        # type: (Event, int) -> Result
        result = self._new_result(event, event.hosts[0], line)
        self._task.statuses.add(OK)
        self.run.last_ok[result.host] = self._task.number
        if self.unfinished and self.unfinished.host in ("", result.host):
            self.unfinished = None
        return result

    def _on_forewarning(self, event, line, text):
        # type: (Event, int, str) -> Result
        result = Result(self._task, event.kind, "", line)
        self._task.exception = event.name or self._task.exception
        if text.startswith("[ERROR]"):
            self.unfinished, result.text = result, text
        return result

    def _on_failure(self, event, line):
        # type: (Event, int) -> Result
        if event.is_a_repeat:
            return self._on_repeat(event, line)
        result = self._new_result(event, event.hosts[0], line)
        result.exception = self._task.exception  # Ansible prints it once for all the hosts that have it
        self._task.statuses.add(FAILED)
        latest, self._latest_failure[result.host] = self._latest_failure.get(result.host), result
        if latest and latest.task.run is self.run:
            result.earlier = latest.earlier if latest.task is self._task else latest
            if result.earlier:
                result.earlier.earlier = None  # or a long run's results would all be kept
        self._failures[result.host] = self._failures.pop(result.host, [])[-NAMES_KEPT:] + [result]
        return result

    def _on_repeat(self, event, line):
        # type: (Event, int) -> Result
        """A summary's entry, half a result or Ansible's own error: it counts where the failure itself is not shown."""
        self._settle()
        self._name_play(event.play)
        is_ansibles_own = output.stopped_ansible_itself(event)
        if is_ansibles_own and self.run.recap:
            self._begin_task("")
        task = Task(self.run, event.task) if event.task else self._task
        for host in event.hosts:
            result = self._new_result(event, host, line)
            result.task, result.is_ansibles_own = task, is_ansibles_own
            result.all_hosts = event.hosts if event.hosts[1:] else []
            known = self.run.stops.get(host)
            if known and not known.is_a_count:
                result.at_fault, result.task = known.at_fault, known.task
            elif host or is_ansibles_own:
                self.run.stops[host] = result
            else:
                self._failures[host] = [result]
                return result
            self.settled.append(result)
        return result

    def _on_ignoring(self):
        # type: () -> None
        """It follows a host's last item, and another host's item may stand between."""
        for result in self._failures.popitem()[1] if self._failures else []:
            result.status, self.run.last_ignored = IGNORED, result
            result.is_a_probe = bool(result.reason and result.reason.never_ran)

    def _on_recap(self, event, line, text):
        # type: (Event, int, str) -> Result
        self._settle()
        run, host = self.run, event.hosts[0]
        run.recap[host], run.recap_failed = event, run.recap_failed or bool(event.failed)
        result = Result(self._task, FAILED if event.failed else OK, host, line)
        result.text, result.is_a_count = text, True
        if event.failed and host not in run.stops and "" not in run.stops:
            run.stops[host] = result
        self.host, self.unfinished = "", None
        self._between = Result(self._task, BETWEEN) if run.recap_failed else None
        return result

    def _on_remark(self, event):
        # type: (Event) -> None
        if event.kind == output.TASK_NAME:
            self._task.name = event.name
        elif event.kind == output.IGNORING:
            self._on_ignoring()
        elif event.kind == output.HALT:
            self._task.has_halted = True
        elif event.kind == output.PROMPT:
            self.host, self._between = event.hosts[0], None

    def follow(self, event, line, text):
        # type: (Event, int, str) -> None
        kind, result = event.kind, None
        self.playbooks = (self.playbooks + event.playbooks)[-NAMES_KEPT:]
        if event.is_bare:
            self._begin_task("")
        if kind in (output.TASK, output.PLAY):
            self._begin_task(event.name if kind == output.TASK else "")
            self._name_play(event.name if kind == output.PLAY else "")
        elif kind == FAILED:
            result, self.unfinished = self._on_failure(event, line), None
        elif kind == OK:
            result = self._on_success(event, line)
        elif kind == RETRY:
            result = self.unfinished = self._new_result(event, event.hosts[0], line)
            result.text, self._task.name = text, self._task.name or event.name
        elif kind in (ECHO, EXCEPTION):
            result = self._on_forewarning(event, line, text)
        elif kind == output.RECAP:
            result = self._on_recap(event, line, text)
        else:
            self._on_remark(event)
        if kind not in (output.STATUS, output.RUNNING):
            self._result, self._result_end = result, event.end if result else 0
