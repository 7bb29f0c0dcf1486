"""Runs of a playbook, with their tasks and results. Whether something failed is the run's to say."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections

from .ansible_output import ECHO, EXCEPTION, FAILED, OK, RETRY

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


class Run:
    def __init__(self):
        # type: () -> None
        self.tasks = 0
        self.plays = []  # type: list[str]
        self.recap = {}  # type: dict[str, Event]
        self.recap_failed = False
        self.last_ok = {}  # type: dict[str, int]
        self.stops = collections.OrderedDict()  # type: collections.OrderedDict[str, Result]
        self.failures = collections.OrderedDict()  # type: collections.OrderedDict[str, Result]
        self._last_failure = None  # type: Result | None
        self.last_ignored = None  # type: Result | None
        self.is_replaced = False
        self.ended_well = False

    def end(self):
        # type: () -> None
        """Keep the last failure of each host that did not get past it."""
        self.failures.update((host, result) for host, result in self.stops.items() if not result.is_past())
        self.ended_well = bool(self.recap) and not self.failures
        if self.failures:
            self._last_failure = max(self.failures.values(), key=lambda result: result.task.number)

    def failure_for(self, host):
        # type: (str) -> Result | None
        """A task on one host may report on all."""
        return self.failures.get(host) or self._last_failure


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
        self.exception = ""
        self.all_hosts = []  # type: list[str]  # where one entry stands for several
        self.is_a_probe = False
        self.is_bare = False
        self.is_a_count = False  # a row of the recap
        self.earlier = None  # type: Result | None  # the failure of an earlier task on its host

    @property
    def was_tolerated(self):
        # type: () -> bool
        """Whether its host went on, and a later task stopped the play."""
        stop = self.task.run.failure_for(self.host)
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
        if self.is_bare and not is_a_journal:
            return max(run.last_ok.get(self.host, 0), run.stops.get(self.host, self).task.number) > task.number
        if self.status == FAILED:
            return self._was_rescued()
        if self.status == ECHO:
            return bool(task.statuses)
        if self.status in (RETRY, EXCEPTION) and (task.has_stopped_a_host or not task.statuses):
            return run.tasks - task.number > TASKS_TO_FORGET
        if run.tasks - task.number > TASKS_TO_FORGET or (self.status == RETRY and FAILED not in task.statuses):
            return True
        stop = run.failure_for(self.host)
        if self.status == BETWEEN or (is_a_journal and self.status == OK):
            return False
        if self.status == OK and not (stop and (stop.task.number >= task.number or stop.host not in ("", self.host))):
            return False
        return not (stop and stop.task.number > task.number and self._is_reported_by(stop))
