"""The dates of the certificates in use."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from .casebook import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .case import Case


def _date(seconds):
    # type: (float) -> str
    return time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(seconds))


def check(case):
    # type: (Case) -> None
    for host in case.having(case.nodes, "certificates"):
        # A certificate has expired only if both clocks say so. One wrong clock is another finding.
        now = min([host.facts["clock"]["started"]] + host.entry.get("asked_between", []))
        held = host.facts["certificates"]
        for certificate in filter(None, [held["client"]] + held["others"]):
            path, end = certificate["path"], certificate["not_after"]
            if end and end < now:
                proof = [fact(path, "CN=%s, valid until %s" % (certificate["common_name"], _date(end)))]
                seen = case.observe("cert-expired", "file", host.name, proof, path=path, date=_date(end))
                seen.predicted = host.is_well
                if (
                    "-current.pem" in path
                    and host.facts["kubelet"]["has_bootstrap_kubeconfig"]
                    and not host.has_started
                ):
                    seen.severity = "warning"  # the kubelet will ask for a new one
