"""Runs of a playbook, with their tasks and results. Whether something failed is the run's to say."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections

from . import ansible_output as output
from .ansible_output import ECHO, EXCEPTION, FAILED, OK
from .ansible_output import RETRY as RETRY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .ansible_output import Event
    from .reasons import Reason

IGNORED = "ignored"
BETWEEN = "between"  # lines that stand between results, and belong to none
# A result that did not stop its host, this many tasks before the end, was not the reason for the end.
TASKS_TO_FORGET = 25
# A role may ignore a failure in order to collect logs, and then stop. That takes a few tasks.
TASKS_TO_REPORT = 12
NAMES_KEPT = 200


class Run:
    def __init__(self):
        # type: () -> None
        self.tasks = 0
        self.plays = []  # type: list[str]
        self.recap = {}  # type: dict[str, Event]
        self.recap_failed = False
        self.last_ok = {}  # type: dict[str, int]
        self.stops = collections.OrderedDict()  # type: collections.OrderedDict[str, Result]
        self.last_stop = None  # type: Result | None
        self.last_ignored = None  # type: Result | None
        self.is_replaced = False
        self.ended_well = False

    def failures(self):
        # type: () -> list[Result]
        """The last failure of each host that did not get past it."""
        return [result for result in self.stops.values() if not result.is_past()]


class Task:
    def __init__(self, run, name=""):
        # type: (Run, str) -> None
        run.tasks += 1
        self.run = run
        self.name = name
        self.number = run.tasks
        self.statuses = set()  # type: set[str]
        self.exception = ""
        self.has_halted = False
        self.has_stopped_a_host = False

    @property
    def role(self):
        # type: () -> str
        return self.name.partition(" : ")[0] if " : " in self.name else ""


class Result:
    def __init__(self, task, status, host="", line=0):
        # type: (Task, str, str, int) -> None
        self.task = task
        self.status = status
        self.host = host
        self.line = line
        self.delegate = ""
        self.at_fault = host
        self.reason = None  # type: Reason | None
        self.text = ""  # what it shows when it has no reason
        self.is_ansibles_own = False
        self.is_a_probe = False
        self.is_a_count = False  # a row of the recap

    @property
    def was_tolerated(self):
        # type: () -> bool
        """Whether its host went on, and a later task stopped the play."""
        stop = self.task.run.stops.get(self.host) or self.task.run.last_stop
        return self.status in (OK, IGNORED) and bool(stop and stop.task.number > self.task.number)

    def _was_rescued(self):
        # type: () -> bool
        run, number = self.task.run, self.task.number
        if self.task.has_halted or self.is_a_count:
            return False
        went_on = run.last_ok.get(self.host, 0) - number
        counted = run.recap.get(self.host)
        stop = run.stops.get(self.host, self)
        if stop.task.number > number:
            # A rescue may only gather what is known, and stop the host itself.
            was_tried_again = went_on > 0 or bool(counted and counted.rescued)
            return was_tried_again and not self._is_reported_by(stop)
        if counted:
            return not counted.failed and (went_on > 0 or counted.rescued > 0)
        return went_on > TASKS_TO_FORGET

    def _is_reported_by(self, stop):
        # type: (Result) -> bool
        is_a_verdict = not stop.reason or stop.reason.is_a_verdict
        is_near = stop.task.number - self.task.number <= TASKS_TO_REPORT
        other_role = self.task.role and stop.task.role not in ("", self.task.role)
        return is_a_verdict and is_near and not other_role and not self.is_a_probe

    def is_past(self, is_a_journal=False):
        # type: (bool) -> bool
        """Whether the output itself shows that what this result holds no longer matters.

        The lines of a journal that a task has printed tell of the host, whatever became of the task.
        """
        task, run = self.task, self.task.run
        if run.is_replaced or run.ended_well:
            return True
        if self.status == FAILED:
            return self._was_rescued()
        if self.status == ECHO:
            return bool(task.statuses)
        if self.status in (RETRY, EXCEPTION) and (task.has_stopped_a_host or not task.statuses):
            return run.tasks - task.number > TASKS_TO_FORGET
        if run.tasks - task.number > TASKS_TO_FORGET or (self.status == RETRY and FAILED not in task.statuses):
            return True
        stop = run.stops.get(self.host) or run.last_stop
        if self.status == BETWEEN or (is_a_journal and self.status == OK):
            return False
        if self.status == OK and not (stop and stop.task.number >= task.number):
            return False
        return not (stop and stop.task.number > task.number and self._is_reported_by(stop))


class Playbooks:
    """Follows the runs of one file."""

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
            self.run.stops[host] = self.run.last_stop = (whole or results)[-1]
            results[-1].task.has_stopped_a_host = True
            self.settled += results
        self._failures.clear()

    def end_run(self):
        # type: () -> None
        """A run replaces one that failed if it fails too, or passes the task that had failed."""
        self._settle()
        run = self.run
        failures = run.failures()
        run.ended_well = bool(run.recap) and not failures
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
        result.reason, result.delegate = event.reason, event.delegate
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
        self._task.statuses.add(FAILED)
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
            known = self.run.stops.get(host)
            if known and not known.is_a_count:
                result.at_fault, result.task = known.at_fault, known.task
            elif host or is_ansibles_own:
                self.run.stops[host] = self.run.last_stop = result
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

    def follow(self, event, line, text):
        # type: (Event, int, str) -> None
        kind, result = event.kind, None
        self.playbooks = ([name for name in self.playbooks if name not in event.playbooks] + event.playbooks)[-20:]
        if kind in (output.TASK, output.PLAY):
            self._begin_task(event.name if kind == output.TASK else "")
            self._name_play(event.name if kind == output.PLAY else "")
        elif kind == output.TASK_NAME:
            self._task.name = event.name
        elif kind == FAILED:
            result, self.unfinished = self._on_failure(event, line), None
        elif kind == OK:
            result = self._on_success(event, line)
        elif kind == RETRY:
            result = self.unfinished = self._new_result(event, event.hosts[0], line)
            result.text, self._task.name = text, self._task.name or event.name
        elif kind in (ECHO, EXCEPTION):
            result = self._on_forewarning(event, line, text)
        elif kind == output.IGNORING:
            self._on_ignoring()
        elif kind == output.HALT:
            self._task.has_halted = True
        elif kind == output.RECAP:
            result = self._on_recap(event, line, text)
        elif kind == output.PROMPT:
            self.host, self._between = event.hosts[0], None
        if kind not in (output.STATUS, output.RUNNING):
            self._result, self._result_end = result, event.end if result else 0
