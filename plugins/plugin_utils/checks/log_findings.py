"""Turns what a scan matched into observations, symptoms, noise and a timeline."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..catalogue.rules import CAUSE, NOISE, SYMPTOM
from ..logs.history import FROM_THE_HOST, SECONDS_TO_TRUST_A_START, compare, histories, host_names
from ..logs.prefix import DAY, NODE, SYSTEMD
from ..logs.quoting import quote, quote_hit
from . import log_comparisons
from .log_failures import Blame, Failures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..logs.history import History
    from ..logs.scanner import Hit, Record, Scan
    from .case import Case
    from .casebook import Observation

CRASHES_IN_A_LOOP = 3
SECONDS_OF_A_LOOP = 120
SECONDS_TO_COME_UP = 900  # a later start is somebody's doing


def _was_started_again(history, failure):
    # type: (History, Record) -> bool
    """systemd makes the first start after a failure. A second is that of an install that was resumed."""
    starts = [one for one in history.moments(["started"]) if one.program == NODE and one.speaker != SYSTEMD]
    return len({one.pid for one in starts if one.pid and compare(one, failure) > 0}) > 1


class Reader:
    def __init__(self, case, scan):
        # type: (Case, Scan) -> None
        self._case = case
        self._scan = scan
        names = host_names(scan)
        self._histories = histories(scan, names)
        self._marked = {mark.rule.id for history in self._histories for mark in history.all_marks()}
        self._blame = Blame(case, scan, names, self._histories)

    def _observe(self, history, hit, host):
        # type: (History, Hit, str) -> Observation
        rule, last = hit.rule, hit.records[-1]
        line, values = quote_hit(self._scan.matcher, hit)
        seen = self._case.observe(rule.id, rule.detail, host, [line])
        seen.values.update(values)
        seen.pod = hit.pod or (last.source.program if "/" in last.source.program else "")
        seen.program, seen.count, seen.age = last.program, hit.count, history.seconds_after(last)
        if last.result:
            seen.task, seen.delegate = last.result.task.name, last.result.delegate
            seen.was_tolerated = last.result.was_tolerated and not last.speaker
        if hit.is_beside_the_point or (rule.requires and not self._marked.intersection(rule.requires)):
            seen.confidence = "possible"
        if self._blame.is_an_applications(history, hit):
            seen.severity = "warning"  # an application's trouble is not the install's
        return seen

    def _last_failed_start(self, history):
        # type: (History) -> tuple[Record, Record] | None
        """Return the node's last failure and the start that followed it, if it has stayed up since."""
        failures = history.moments(["timed-out", "exited"])
        starts = [one for one in history.moments(["started", "healthy"]) if one.program in (NODE, "")]
        since = [start for start in starts if failures and compare(start, failures[-1]) > 0]
        if not since or any(hit.rule.fatal and hit.records[-1].program == NODE for hit in history.current(SYMPTOM)):
            return None
        # A process that is stopped for its timeout may also exit with an error.
        timeouts = [
            one for one in history.moments(["timed-out"]) if abs((one.time or 0) - (failures[-1].time or 0)) < 100
        ]
        return (timeouts or failures)[-1], next((start for start in since if start.line != FROM_THE_HOST), since[0])

    def _cause_of(self, history, failure):
        # type: (History, Record) -> Hit | None
        """Return what the process that failed was stuck on."""
        begun = [one for one in history.moments(["starting"]) if compare(one, failure) < 0][-1:]
        candidates = []
        for hit in history.hits:
            is_sure = hit.rule.confidence != "possible" and not hit.is_beside_the_point
            if hit.rule.kind == CAUSE and hit.rule.severity == "error" and is_sure:
                during = [
                    one
                    for one in hit.records
                    if compare(one, failure) < 0 and not (begun and compare(one, begun[0]) < 0)
                ]
                marks = history.moments(hit.rule.cleared_by, hit)
                if during and not any(compare(during[-1], mark) < 0 < compare(failure, mark) for mark in marks):
                    candidates.append(hit)
        return min(candidates, key=lambda hit: hit.rule.priority) if candidates else None

    def _recovery(self, history, start_failed):
        # type: (History, bool) -> None
        """Explain a start that failed and then came up. It is the cause only if that failure stopped the installer."""
        found = self._last_failed_start(history)
        if not found:
            return
        failure, start = found
        cause = self._cause_of(history, failure)
        if cause and "%s/%s" % (cause.rule.id, cause.rule.detail) in self._case.catalogue.relations.routine_at_first:
            return
        recent = history.seconds_after(start) < DAY
        host = self._case.by_name.get(history.host)
        if recent and not (host and "service" in host.facts and not host.is_running):
            self._case.running_now.add(history.host)
        if cause:
            seen = self._observe(history, cause, history.host)
        elif (
            failure in history.moments(["timed-out"])
            and (start.time or 0) - (failure.time or start.time or 0) < SECONDS_TO_COME_UP
        ):
            seen = self._case.observe("slow-start", "general", history.host, [])
        else:
            return
        seen.evidence += [quote(failure), quote(start)]
        seen.over = True
        if not (start_failed or (recent and not cause and not _was_started_again(history, failure))):
            seen.severity = "info"

    def _crash_loop(self, history):
        # type: (History) -> bool
        exits = [one for one in history.moments(["exited"]) if history.seconds_after(one) < SECONDS_OF_A_LOOP]
        failing = any(hit.rule.id == "unit-failed" for hit in history.current(SYMPTOM))
        return failing and len(exits) >= CRASHES_IN_A_LOOP

    def _timeline(self, history):
        # type: (History) -> None
        hits = [hit for hit in history.all_marks() if hit.rule.timeline]
        hits += [hit for hit in history.hits if hit.rule.kind == CAUSE and hit.rule.fatal]
        events = [(one.time, one.position, hit, one) for hit in hits for one in hit.records if one.time and one.date]
        for _, _, hit, one in sorted(events, key=lambda event: event[:2])[-30:]:
            day = "%02d-%02d " % one.date[1:] if one.date and one.date[1] else ""
            what = "%s: %s" % (one.program.rpartition("/")[2], hit.rule.id) if one.program else hit.rule.id
            event = {"time": day + one.stamp, "kind": hit.rule.timeline or "failure", "what": what}
            self._case.timeline.setdefault(history.host, []).append(dict(event, text=quote(one)["text"]))

    def _note_state(self, history):
        # type: (History) -> None
        case = self._case
        self._timeline(history)
        if self._crash_loop(history):
            case.crash_looping.add(history.host)
        if any(history.seconds_after(one) < 3 * SECONDS_TO_TRUST_A_START for one in history.moments(["pulling"])):
            case.pulling.add(history.host)
        for timeout in history.moments(["timed-out"])[-1:]:
            case.timed_out_ago[history.host] = history.seconds_after(timeout)
        for mark in history.all_marks():
            case.marks_seen.setdefault(mark.rule.id, []).append((mark.rule, history.host, mark.values))
        if history.marks("cloud-configured"):
            case.uses_cloud = True
        for mark in history.marks("resume-with"):
            case.resume = mark.values["playbook"]

    def run(self):
        # type: () -> None
        case, first_observation = self._case, len(self._case.observations)
        failures = Failures(case, self._scan, self._histories, self._blame)
        failures.note()
        failed_starts = {
            history.host
            for history in self._histories
            if any(hit.rule.id == "node-start-failed" for hit in history.current(SYMPTOM))
        }
        for history in self._histories:
            for hit in history.current(CAUSE):
                for host in self._blame.hosts(history, hit):
                    self._observe(history, hit, host)
            for hit in history.hits:
                if hit.rule.kind == NOISE:
                    case.note_line(hit.rule, history.host, hit.count, quote_hit(self._scan.matcher, hit)[0])
            # Lines with no host, or whose host the installer knows by another name, belong to any failed start.
            unattributed = "" in failed_starts or (failed_starts and history.host not in self._scan.ansible_hosts)
            self._recovery(history, history.host in failed_starts or bool(unattributed))
            self._note_state(history)
        if not any(source.host in case.by_name for source in self._scan.sources):
            log_comparisons.names(case, self._histories)  # a host's facts tell its names better than its old log lines
        log_comparisons.certificate_dates(case, self._histories)
        log_comparisons.refusals(case, self._histories)
        if not case.hosts:
            log_comparisons.absent_network(case, self._histories)
            failures.note_the_last_resort()
        failures.note_what_was_cut(case.observations[first_observation:])
