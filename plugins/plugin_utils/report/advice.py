"""Words a finding's fix, and how to resume, for the user's own installer."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..catalogue.rules import fill
from ..checks.case import DIAGNOSE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..checks.case import Case
    from ..checks.casebook import Observation

_UNIT = re.compile(r"atomic-openshift-node|origin-node|\bkubelet(?=\.service|\[|:)|kubeadm")


def unit_in_logs(case):
    # type: (Case) -> str | None
    quotes = [quote for seen in case.observations for quote in seen.evidence] + [line.quote for line in case.lines]
    found = next((match for match in (_UNIT.search(quote["text"]) for quote in quotes) if match), None)
    if found:
        return found.group().replace("kubeadm", "kubelet")
    return "kubelet" if case.shows("kubeadm-failed") else None


def instance(case, seen, unit):
    # type: (Case, Observation, str | None) -> dict[str, Any]
    host = case.by_name.get(seen.host)
    unit = (host.fact("service", "name") if host else None) or unit
    values = {"host": seen.host, "unit": unit or "NODE_UNIT", "client": "kubectl" if unit == "kubelet" else "oc"}
    values.update(seen.values)
    return {
        "detail": seen.rule.detail,
        "summary": fill(seen.rule.summary, values),
        "remedy": re.sub(r"  +", " ", fill(seen.rule.remedy, values, quoted=True)).strip(),
        "decide": fill(seen.rule.decide, values, quoted=True),
        "rows": seen.rows,
    }


def resume(case, errors):
    # type: (Case, list[Observation]) -> tuple[str | None, str | None]
    failed = [case.by_name[name] for name in sorted({seen.host for seen in errors}) if name in case.by_name]
    if case.resume and errors:
        return case.resume, "The installer says to resume with %s." % case.resume
    if failed and case.phase == DIAGNOSE:
        return case.installer.resume(failed)
    if case.shows("node-start-failed", "control-plane-wait"):
        return "playbooks/deploy_cluster.yml", "Resume with playbooks/deploy_cluster.yml, which is safe to repeat."
    return None, None
