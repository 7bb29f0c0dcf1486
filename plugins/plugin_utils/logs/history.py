"""Each host's matches in order, and which of them are over."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import functools

from ...module_utils.parsers.addresses import is_address
from ..catalogue.rules import CAUSE, MARK, SYMPTOM
from .prefix import NODE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..catalogue.rules import Rule
    from .scanner import Hit, Record, Scan

# A service in a crash loop also reports that it has started. It is believed once it has lasted this long.
SECONDS_TO_TRUST_A_START = 20
SECONDS_TO_OUTLIVE_A_CRASH = 90
FROM_THE_HOST = 0  # the line number of a mark that comes from the host's state, and not from a log


def compare(one, other):
    # type: (Record, Record) -> int
    if one.time and other.time and one.time != other.time:
        return one.time - other.time
    if one.source is not other.source:
        return one.source.order - other.source.order
    return (one.position - other.position) * (-1 if one.source.trend < 0 else 1)


IN_ORDER = functools.cmp_to_key(compare)


def first_label(name):
    # type: (str) -> str
    return name.lower() if is_address(name) else name.lower().partition(".")[0]


def _same_program(one, other):
    # type: (Record, Record) -> bool
    return one.program == other.program or not (one.program and other.program)


def _same_subject(one, other):
    # type: (Hit, Hit) -> bool
    """They differ in no pod or value that both have. An image may be named with or without its registry."""
    pairs = [(one.pod, other.pod)] + [(value, other.values.get(name, "")) for name, value in one.values.items()]
    return all(("/" + a).endswith("/" + b) or b.endswith("/" + a) for a, b in pairs if a and b)


class History:
    def __init__(self, host):
        # type: (str) -> None
        self.host = host
        self.hits = []  # type: list[Hit]
        self.ends = {}  # type: dict[str, int]
        self._marks = {}  # type: dict[str, list[Hit]]
        self._current = {}  # type: dict[str, list[Hit]]

    def add(self, hit):
        # type: (Hit) -> None
        hit.records.sort(key=IN_ORDER)
        if hit.rule.kind in (CAUSE, SYMPTOM):
            # The same words may stand in a result that was ignored, and in one that was not.
            hit.records = [one for one in hit.records if not one.is_past()] or hit.records
        (self._marks.setdefault(hit.rule.id, []) if hit.rule.kind == MARK else self.hits).append(hit)

    def marks(self, name):
        # type: (str) -> list[Hit]
        return self._marks.get(name, [])

    def all_marks(self):
        # type: () -> list[Hit]
        return [hit for name in sorted(self._marks) for hit in self._marks[name]]

    def moments(self, names, about=None):
        # type: (list[str], Hit | None) -> list[Record]
        """Return these marks in order: all of them, or those for the same program and subject as a hit."""
        found = [
            record
            for name in names
            for mark in self.marks(name)
            if not about or _same_subject(about, mark)
            for record in mark.records
            if not about or _same_program(about.records[-1], record)
        ]
        return sorted(found, key=IN_ORDER)

    def seconds_after(self, record):
        # type: (Record) -> int
        """How long the same program's log goes on after this line."""
        end = max(self.ends.get(record.program, 0), self.ends.get("*", 0))
        return end - record.time if record.time and end else 0

    def _cleared(self, hit):
        # type: (Hit) -> bool
        first, last = hit.records[0], hit.records[-1]
        marks = self.moments(hit.rule.cleared_by, hit)
        later = [mark for mark in marks if compare(mark, last) > 0]
        relapsed = any(compare(first, mark) < 0 < compare(last, mark) for mark in marks)
        if later and not (relapsed and hit.rule.fatal):
            return True
        return any(mark.line == FROM_THE_HOST or self.seconds_after(mark) >= SECONDS_TO_TRUST_A_START for mark in later)

    def _outlived(self, hit):
        # type: (Hit) -> bool
        """Whether a later process of the same program got past this fault."""
        last = hit.records[-1]
        if hit.rule.kind != CAUSE or not last.pid:
            return False
        for other in self.hits:
            if other.rule.kind == CAUSE and other.rule.id != hit.rule.id and other.rule.severity == "error":
                later = [one for one in other.records if one.pid and one.pid != last.pid and compare(one, last) > 0]
                is_new = compare(other.records[0], last) > 0
                ran_its_course = len({one.pid for one in later}) > 1 or (hit.rule.fatal and other.rule.fatal)
                if later and later[0].program == last.program and (is_new or ran_its_course):
                    return True
        starts = [start for start in self.moments(["starting"], hit) if compare(start, last) > 0]
        # A process that lived to time out did not die of this.
        if hit.rule.fatal and starts and any(compare(one, starts[0]) > 0 for one in self.moments(["timed-out"], hit)):
            return True
        crashes = [crash for crash in self.moments(["exited"], hit) if starts and compare(crash, starts[-1]) > 0]
        return bool(starts) and not crashes and self.seconds_after(starts[-1]) >= SECONDS_TO_OUTLIVE_A_CRASH

    def is_over(self, hit):
        # type: (Hit) -> bool
        last = hit.records[-1]
        if last.is_past():
            return True
        if hit.rule.quiet and self.seconds_after(last) > hit.rule.quiet and not self._ended_its_process(hit):
            return True
        return self._cleared(hit) or self._outlived(hit) or self._is_an_old_pods(last)

    def _is_an_old_pods(self, record):
        # type: (Record) -> bool
        """A pod's own log proves nothing once the pod is ready, or the node has started again without it."""
        if not record.source.program:
            return False
        if any(one.line == FROM_THE_HOST and one.program == record.program for one in self.moments(["healthy"])):
            return True
        starts = [one.time for one in self.moments(["starting", "started"]) if one.program == NODE and one.time]
        return bool(starts and record.time and record.time < max(starts))

    def _ended_its_process(self, hit):
        # type: (Hit) -> bool
        """A line with which the process died is not over merely because nothing has run since."""
        last = hit.records[-1]
        crashes = self.moments(["crashed"], hit)
        return bool(crashes and last.time and crashes[-1].time and 0 <= crashes[-1].time - last.time <= 2)

    def is_ruled_out(self, hit):
        # type: (Hit) -> bool
        """A log may stop just after a new start, so what followed the start before it counts too."""
        marks = self.moments(hit.rule.ruled_out_by, hit)
        return bool(marks) and compare(marks[-1], hit.records[-2:][0]) > 0

    def current(self, kind):
        # type: (str) -> list[Hit]
        """Ask only once every hit has been added."""
        if kind not in self._current:
            hits = [hit for hit in self.hits if hit.rule.kind == kind]
            self._current[kind] = [hit for hit in hits if not self.is_over(hit) and not self.is_ruled_out(hit)]
        return self._current[kind]


def _host_names(scan, seen):
    # type: (Scan, set[str]) -> dict[str, str]
    """Map each name in the logs to one name for its host: the inventory's, else the longest."""
    by_label = {}  # type: dict[str, set[str]]
    for name in (seen | scan.ansible_hosts) - {""}:
        by_label.setdefault(first_label(name), set()).add(name)
    names = {}
    for label, group in by_label.items():
        known = sorted(group & scan.ansible_hosts) or sorted(name for name in group if name.lower() != label)
        for name in group:
            names[name] = known[0] if len(known) == 1 else name
    for name, inventory_name in scan.nested_hosts.items():
        if names.get(name) not in scan.ansible_hosts:
            names[name] = inventory_name
    everyone = set(names.values())
    names[""] = everyone.pop() if len(everyone) == 1 else ""
    return names


def host_names(scan):
    # type: (Scan) -> dict[str, str]
    seen = {hit.records[0].host for hit in scan.hits.values()}
    if any(source.host for source in scan.sources):
        return {name: name for name in seen}
    return _host_names(scan, seen | {host for host, _ in scan.ends})


def histories(scan, names):
    # type: (Scan, dict[str, str]) -> list[History]
    hits = sorted(scan.hits.values(), key=lambda hit: (hit.records[0].position, _rule_order(hit.rule)))
    found = {}  # type: dict[str, History]
    for hit in hits:
        host = names[hit.records[0].host]
        found.setdefault(host, History(host)).add(hit)
    for (name, program), time in scan.ends.items():
        if names.get(name) in found:
            ends = found[names[name]].ends
            ends[program] = max(time, ends.get(program, 0))
    return [found[host] for host in sorted(found)]


def _rule_order(rule):
    # type: (Rule) -> tuple[str, str, str]
    return rule.kind, rule.id, rule.detail
