"""Decides what each observation counts for: a cause, a symptom of another, a warning or a suspect."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..checks.case import DIAGNOSE
from .unexplained import Unexplained

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.case import Case
    from ..checks.casebook import Observation
    from ..logs.quoting import Quote

# From this priority on, a finding says little about why an install failed, however sure it is.
BACKGROUND = 90


def rank(seen):
    # type: (Observation) -> tuple[int, ...]
    return (
        0 if seen.is_error else 1 if seen.confidence == "possible" else 2 if seen.severity == "warning" else 3,
        seen.rule.priority >= BACKGROUND,
        seen.over,
        seen.predicted,
        ("proven", "likely", "possible").index(seen.confidence),
        not seen.rule.fatal and seen.check == "logs",
        seen.rule.priority,
        seen.check == "logs",
        not seen.values,
    )


def _weigh_refutations(case):
    # type: (Case) -> None
    kept = []
    for seen in case.observations:
        against = case.refutations_of(seen)
        if all(one.leaves_doubt for one in against):
            kept.append(seen)
            if against:
                seen.confidence = "possible"
    case.observations = kept


def _follow_dependences(case):
    # type: (Case) -> None
    for dependence in case.dependences:
        tracer, hosts = dependence.otherwise.check, set(dependence.hosts)
        alike = [seen for seen in case.observations if seen.rule.id == dependence.cause]
        following = {seen for seen in alike if not (seen.host in hosts and seen.check == tracer)}
        case.observations = [seen for seen in case.observations if seen not in following]
        affected = {seen.host for seen in following} - hosts
        roots = [seen for seen in case.observations if seen.host in hosts and seen.is_error and not seen.predicted]
        if affected and not roots:
            dependence.otherwise.values["count"] = len(affected)
            roots.append(dependence.otherwise)
            case.observations += roots
        for seen in roots:
            seen.affected = sorted(affected.union(seen.affected))


def _weigh_what_was_tolerated(case):
    # type: (Case) -> None
    """What Ansible went past explains a later stop only where nothing else does."""
    explained = {seen.host for seen in case.observations if seen.is_error and not seen.was_tolerated}
    case.observations = [seen for seen in case.observations if not (seen.was_tolerated and seen.host in explained)]
    for seen in case.observations:
        if seen.was_tolerated and seen.confidence == "proven":
            seen.confidence = "likely"


def _wait_for_what_is_coming_up(case):
    # type: (Case) -> None
    """A node that has only just started complains of much that will pass."""
    case.observations = [
        seen
        for seen in case.observations
        if not (seen.host in case.coming_up and seen.check == "logs") or seen.rule.lasting or seen.rule.fatal
    ]


def _soften_predictions(case):
    # type: (Case) -> None
    """Once a node has started, what was only foreseen is not the cause: at most it is a suspect."""
    any_started = any(host.has_started for host in case.nodes)
    for seen in case.observations:
        host = case.by_name.get(seen.host)
        if seen.predicted and seen.severity == "error" and host:
            was_tried = host.has_started or "awaited" in host.entry  # the callback looks only after a task's try
            if was_tried and seen.host in case.failures and seen.check != "inventory":
                seen.confidence = "possible"
            elif was_tried or (any_started and not host.entry.get("is_new")):
                seen.severity = "warning"


def _places(case, host, evidence):
    # type: (Case, str, list[Quote]) -> set[str]
    """What shows two observations to be about one thing. In a log, the host is often unknown, or only reports."""
    return {host} if case.hosts else {host}.union(quote["source"] for quote in evidence)


def _overlap(case, one, other):
    # type: (Case, set[str], set[str]) -> bool
    """A log line that names no host may be about any."""
    return not one.isdisjoint(other) or (not case.hosts and ("" in one or "" in other))


def _set_symptoms_aside(case):
    # type: (Case) -> None
    causes = {}  # type: dict[str, set[str]]
    for seen in case.observations:
        if seen.is_error and not seen.over and not seen.predicted:
            causes.setdefault(seen.rule.id, set()).update(_places(case, seen.host, seen.evidence))
    kept = []
    for seen in case.observations:
        places = _places(case, seen.host, seen.evidence)
        roots = [root for root in seen.rule.symptom_of if root in causes and _overlap(case, places, causes[root])]
        if roots:
            case.consequences.append((seen, min(roots)))
        else:
            kept.append(seen)
    case.observations = kept


def _admit_the_unexplained(case):
    # type: (Case) -> None
    errors = [seen for seen in case.observations if seen.is_error]
    explained = {seen.host for seen in errors}.union(*(seen.affected for seen in errors))
    for seen in case.observations:
        if seen.rule.confidence == "possible" and not seen.rule.requires and not case.hosts:
            case.note_failure(seen.host, seen.evidence[0])
    unexplained = set(case.failures) - explained - case.coming_up
    if errors and case.hosts:
        unexplained.intersection_update(case.by_name)
    elif errors:
        known = {place for seen in errors for place in _places(case, seen.host, seen.evidence)}
        unexplained = {one for one in unexplained if not _overlap(case, known, _places(case, one, case.failures[one]))}
    if len(unexplained) > 1:
        unexplained.discard("")
    # Suspects are worth reading only where nothing better is known.
    case.observations = [
        seen
        for seen in case.observations
        if seen.confidence != "possible" or (unexplained and seen.host not in explained)
    ]
    Unexplained(case, unexplained).admit()


def weigh(case):
    # type: (Case) -> None
    _weigh_refutations(case)
    _wait_for_what_is_coming_up(case)
    _follow_dependences(case)
    _weigh_what_was_tolerated(case)
    if case.phase == DIAGNOSE:
        _soften_predictions(case)
    _set_symptoms_aside(case)
    _admit_the_unexplained(case)
    for seen in case.observations:
        entry = case.by_name[seen.host].entry if seen.host in case.by_name else {}
        excused = seen.rule.id in case.run.get("warn_only", []) or not entry.get("can_block", True)
        if seen.severity == "error" and (excused or seen.confidence == "possible"):
            seen.severity = "warning"
    case.observations.sort(key=rank)
