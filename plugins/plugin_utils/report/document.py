"""The report as plain data: report.json, and what every other format is drawn from."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections

from ..catalogue.rules import NOISE, SYMPTOM
from ..checks.case import DIAGNOSE
from . import advice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..checks.case import Case
    from ..checks.casebook import Observation

FORMAT = 1
EVIDENCE_KEPT = 6
TIMELINES_KEPT = 20
REPAIRS = {"hostname-mismatch": ("pod", "node"), "csr-pending": ("client", "serving"), "start-limit": ("general",)}


def _unique(items):
    # type: (Any) -> list[Any]
    kept = collections.OrderedDict()  # type: collections.OrderedDict[str, Any]
    for item in items:
        kept.setdefault(repr(sorted(item.items()) if isinstance(item, dict) else item), item)
    return list(kept.values())


def _finding(case, group, unit):
    # type: (Case, list[Observation], str | None) -> dict[str, Any]
    best = group[0]
    hosts_of = collections.OrderedDict()  # type: collections.OrderedDict[tuple[str, str], tuple[dict[str, Any], set[str]]]
    # The logs often say one thing in many ways. For each host, the best of them speaks.
    spoken_for = set()
    for seen in group:
        if seen.check != "logs" or seen.host not in spoken_for:
            spoken_for.add(seen.host)
            instance = advice.instance(case, seen, unit)
            hosts_of.setdefault((instance["summary"], instance["remedy"]), (instance, set()))[1].add(seen.host)
    instances = [dict(instance, hosts=sorted(filter(None, hosts))) for instance, hosts in hosts_of.values()]
    hosts = sorted({seen.host for seen in group if seen.host})
    quotes = (dict(quote, host=seen.host or None) for seen in group[: 4 * EVIDENCE_KEPT] for quote in seen.evidence)
    finding = {
        "id": best.rule.id,
        "severity": best.severity,
        "confidence": best.confidence,
        "hosts": hosts,
        "detail": best.rule.detail,
        "summary": instances[0]["summary"],
        "remedy": instances[0]["remedy"],
        "decide": instances[0]["decide"],
        "evidence": _unique(quotes)[:EVIDENCE_KEPT],
        "instances": instances,
        "affected": best.affected,
        "running_now": [host for host in hosts if host in case.running_now],
        "checks": sorted({seen.check for seen in group}),
    }
    repairable = any(seen.rule.detail in REPAIRS.get(seen.rule.id, ()) for seen in group)
    if repairable and case.run.get("repair_command"):
        finding["repair"] = "%s -e nodedoctor_repair=%s" % (case.run["repair_command"], best.rule.id)
    return finding


def _findings(case):
    # type: (Case) -> list[dict[str, Any]]
    """One cause on forty hosts is one finding."""
    groups = collections.OrderedDict()  # type: collections.OrderedDict[tuple[str, str, bool], list[Observation]]
    stronger = set()
    for seen in case.observations:
        if seen.is_error:
            stronger.add((seen.rule.id, seen.host))
        elif (seen.rule.id, seen.host) in stronger and (seen.predicted or seen.over) and case.phase == DIAGNOSE:
            continue
        groups.setdefault((seen.rule.id, seen.severity, seen.confidence == "possible"), []).append(seen)
    unit = advice.unit_in_logs(case)
    return [_finding(case, group, unit) for group in groups.values()]


def _unchecked(case):
    # type: (Case) -> list[dict[str, Any]]
    hosts = {}  # type: dict[tuple[str, str], set[str]]
    for check, host, why in case.unchecked:
        hosts.setdefault((check, why), set()).add(host)
    return [{"check": key[0], "hosts": sorted(filter(None, hosts[key])), "why": key[1]} for key in sorted(hosts)]


def _lines(case, kind):
    # type: (Case, str) -> list[dict[str, Any]]
    listed = collections.OrderedDict()  # type: collections.OrderedDict[str, dict[str, Any]]
    troubled = set(case.failures).union(seen.host for seen in case.observations if seen.is_error)
    entries = [
        (line.rule.id, line.rule.explanation, line.host, line.count, line.quote)
        for line in case.lines
        if line.rule.kind == kind and (line.host in troubled or not case.hosts)
    ]
    for seen, root in case.consequences if kind == SYMPTOM else []:
        entries.append((seen.rule.id, "This follows from %s." % root, seen.host, seen.count, seen.evidence[0]))
    for name, why, host, count, quote in entries:
        item = listed.setdefault(name, {"id": name, "why": why, "hosts": set(), "count": 0, "evidence": [quote]})
        item["hosts"].add(host)
        item["count"] += count
    return [dict(item, hosts=sorted(filter(None, item["hosts"]))) for item in listed.values()]


def _hosts(case):
    # type: (Case) -> list[dict[str, Any]]
    status = {}  # type: dict[str, dict[str, str]]
    for check, name, _ in case.unchecked:
        status.setdefault(name, {}).update(dict.fromkeys(case.checks if check == "all" else [check], "unchecked"))
    compared = {}  # type: dict[str, dict[str, str]]
    for seen in reversed(case.observations):
        if seen.severity != "info" and seen.confidence != "possible":
            status.setdefault(seen.host, {})[seen.check] = seen.severity
        compared.setdefault(seen.host, {}).update(seen.names)
    rows = []
    for name in sorted(set(case.by_name).union(filter(None, status))):
        host = case.by_name.get(name)
        names = dict(compared.get(name, {}))
        if host and host.fact("names"):
            names.update(hostname=host.facts["names"]["raw_hostname"], fqdn=host.facts["names"]["fqdn"])
            names.update(kubelet=host.node_name or "", installer=host.awaited_name or "")
        checks = dict.fromkeys(case.checks, "ok")
        checks.update((check, state) for check, state in status.get("", {}).items() if state == "unchecked")
        checks.update(status.get(name, {}))
        if host and checks.get("service") in ("ok", "warning") and host.has_started and not host.is_running:
            checks["service"] = "error"  # a symptom, which has no finding of its own
        rows.append({"name": name, "roles": host.roles if host else [], "names": names, "checks": checks})
    return rows


def build(case):
    # type: (Case) -> dict[str, Any]
    errors = [seen for seen in case.observations if seen.is_error]
    findings = _findings(case)
    troubled = sorted({seen.host for seen in case.observations if seen.host in case.timeline})
    running = sorted(case.running_now.intersection(seen.host for seen in case.observations if seen.over))
    notes = list(case.notes)
    if running:
        where = " on " + running[0] + (" and %d more" % len(running[1:]) if running[1:] else "") if running[0] else ""
        notes.append("The node service failed to start%s, but it is running now. Do not restart it." % where)
    resume, how_to_resume = advice.resume(case, errors)
    return {
        "format": FORMAT,
        "cause": errors[0].rule.id if errors else "none",
        "findings": findings,
        "unchecked": _unchecked(case),
        "symptoms": _lines(case, SYMPTOM),
        "noise": _lines(case, NOISE),
        "notes": notes + ([how_to_resume] if how_to_resume else []),
        "resume": resume,
        "phase": case.phase,
        "installer": case.run.get("installer"),
        "installer_version": case.version,
        "checks": case.checks,
        "hosts": _hosts(case),
        "timeline": [dict(event, host=host) for host in troubled[:TIMELINES_KEPT] for event in case.timeline[host]],
    }
