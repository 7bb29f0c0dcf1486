"""The journals and container logs in the evidence, read by the same rules as a pasted log."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from ..logs.history import FROM_THE_HOST
from ..logs.prefix import NODE
from ..logs.scanner import Record, Scan, Source
from .log_findings import Reader
from .running import etcd
from .service import SECONDS_TO_SETTLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..logs.scanner import Matcher
    from .case import Case, Host


def _add_state(case, scan, host):
    # type: (Case, Scan, Host) -> None
    """Tell the history what is true now, which settles what the logs alone leave open."""
    clock = time.gmtime(host.facts["clock"]["finished"])
    now = scan.calendar.seconds(clock[0], clock[1], clock[2], time.strftime("%H:%M:%S", clock)) or 0
    scan.reach(host.name, "*", now)
    source = Source("the host's state", len(scan.sources), host.name)

    def mark(name, program, when, text, pod=""):
        # type: (str, str, int, str, str) -> None
        record = Record(source, FROM_THE_HOST, 0, text)
        record.host, record.program, record.time = host.name, program, when
        scan.record(next(rule for rule in case.catalogue.rules if rule.id == name), record, pod, {})

    if host.seconds_up >= SECONDS_TO_SETTLE:
        mark("started", NODE, now - host.seconds_up, "%s is active (running)" % host.unit)
    if host.is_well:
        mark("healthy", NODE, now + 1, "the node is registered")
    if "etcd" in host.facts and etcd.works(host.facts["etcd"]):
        for event in ("started", "healthy"):
            mark(event, "etcd", now + 1, "the member has a leader")
    for name in host.pod_logs:
        if case.is_pod_ready(name):
            pod = "kube-system/" + name
            for event in ("started", "healthy"):
                mark(event, pod, now + 1, "the pod is ready")
            for event in ("pod-started", "pod-ready"):
                mark(event, NODE, now + 1, "the pod is ready", pod)


def _scan(case, matcher, host):
    # type: (Case, Matcher, Host) -> Scan
    scan = Scan(matcher)
    for unit, lines in sorted(host.facts.get("journals", {}).items()):
        if not (host.awaits_config and unit == host.unit):
            scan.read_lines("journal of " + unit, lines, host.name)
    current = [pod for pod in host.pod_logs if pod.endswith("-%s" % host.node_name)]
    for pod in sorted(current or host.pod_logs):
        scan.read_lines("log of " + pod, host.pod_logs[pod], host.name, "kube-system/" + pod)
    error = host.facts["cluster"].get("error") if "cluster" in host.facts else None
    if host.has_started and error:
        scan.read_lines("the master's own client", [error], host.name)
    if host.entry.get("task_output"):
        scan.read_lines("the task's output", host.entry["task_output"], host.name)
    if host.facts:
        _add_state(case, scan, host)
    return scan


def _held_by_the_cluster(case, host, port):
    # type: (Case, Host, str) -> bool
    """A second `kubeadm init` complains of the ports that the first one's own pods hold."""
    needed = case.installer.ports(host.roles, host.variables, host.facts).get(int(port) if port.isdigit() else 0)
    holders = [one["process"] for one in host.facts.get("ports", []) if str(one["port"]) == port]
    return bool(needed and holders and all(holder in needed.owners for holder in holders))


def check(case, matcher):
    # type: (Case, Matcher) -> None
    case.having(case.nodes, "journals", "container_logs")
    for host in case.hosts:
        before = len(case.observations)
        Reader(case, _scan(case, matcher, host)).run()
        for seen in case.observations[before:]:
            if seen.rule.id == "port-in-use" and _held_by_the_cluster(case, host, str(seen.values.get("port"))):
                seen.confidence = "possible"
        if "service" in host.facts:
            case.refute("start-limit", host.name, seen_by="logs")  # the service's own state says whether that holds
