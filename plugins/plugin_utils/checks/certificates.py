"""The dates of the certificates in use."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from .case import PREFLIGHT
from .casebook import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...module_utils.model.cluster import Certificate
    from .case import Case, Host

SECONDS_OF_NOTICE = 30 * 86400


def _date(seconds):
    # type: (float) -> str
    return time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(seconds))


def _dates(case, host, certificate, is_the_clusters):
    # type: (Case, Host, Certificate, bool) -> None
    # A certificate has expired only if both clocks say so. One wrong clock is another finding.
    now = min([host.facts["clock"]["started"]] + host.entry.get("asked_between", []))
    path, end = certificate["path"], certificate["not_after"]
    if not end:
        return
    proof = [fact(path, "CN=%s, valid until %s" % (certificate["common_name"], _date(end)))]
    is_rotated = "-current.pem" in path
    is_long_lived = end - (certificate["not_before"] or 0) > 2 * SECONDS_OF_NOTICE
    if end < now:
        seen = case.observe(
            "cert-expired", "cluster" if is_the_clusters else "file", host.name, proof, path=path, date=_date(end)
        )
        seen.predicted = host.is_well
        if is_rotated and host.facts["kubelet"]["has_bootstrap_kubeconfig"] and not host.has_started:
            seen.severity = "warning"  # the kubelet will ask for a new one
    elif end < now + SECONDS_OF_NOTICE and is_long_lived and not is_rotated:
        case.observe("cert-expired", "soon", host.name, proof, path=path, date=_date(end))


def _authorities(host):
    # type: (Host | None) -> set[str]
    return set(host.facts["certificates"].get("authorities", []) if host and "certificates" in host.facts else [])


def _of_another_cluster(case):
    # type: (Case) -> None
    """No installer joins a node again while it has a kubeconfig."""
    ours = _authorities(case.first_master)
    for host in case.nodes:
        if ours and _authorities(host) and ours.isdisjoint(_authorities(host)):
            proof = [fact(host.facts["kubelet"]["kubeconfig"], "has none of the CAs that the first master's has")]
            case.predict("cert-wrong-ca", "another-cluster", host.name, proof)


def check(case):
    # type: (Case) -> None
    case.having(case.nodes, "certificates")
    if case.phase == PREFLIGHT:
        _of_another_cluster(case)
    for host in case.hosts:
        held = host.facts["certificates"]["others"] if host.is_node and "certificates" in host.facts else []
        held = held + host.facts.get("etcd", {}).get("certificates", [])
        client = host.client_certificate if host.is_node else None
        for path, certificate in sorted({one["path"]: one for one in held + ([client] if client else [])}.items()):
            is_the_kubelets = "-current.pem" in path or (certificate is client and not host.administrator)
            _dates(case, host, certificate, not is_the_kubelets)
