"""Adds the codes that evidence of the first release has only as sentences."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ...module_utils.model import gaps
from ...module_utils.model.facts import IN_FILE, IN_LOGIN, IN_UNIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...module_utils.model.evidence import Entry

# The start of a gap's `check`, and the fact that it was part of. Any other `check` was the fact's own name.
_PARTS = [
    (("hostname -f",), "names"),
    (("stored facts", "kubeadm config"), "installer"),
    (("DNS", "wildcard"), "dns"),
    (("cloud",), "cloud"),
    (("certificate",), "certificates"),
    (("whole journal",), "journals"),
    (("container logs",), "container_logs"),
    (("nodes", "CSRs", "older CSRs"), "cluster"),
    (("restarts",), "service"),
]


def add_codes(entry):
    # type: (Entry) -> None
    facts = entry.get("facts") or {}
    for gap in facts.get("unchecked") or []:
        gap.setdefault("fact", next((fact for starts, fact in _PARTS if gap["check"].startswith(starts)), gap["check"]))
        gap.setdefault("reason", gaps.UNRECORDED)
    for proxy in facts.get("proxies") or []:
        source = proxy["source"]
        proxy.setdefault("kind", IN_FILE if source[:1] == "/" else IN_LOGIN if "login" in source else IN_UNIT)
        proxy.setdefault("variable", "HTTPS_PROXY")
    problem = entry.get("problem")
    if problem and re.search(r"No space left on device|No usable temporary directory", problem["why"]):
        problem["kind"] = "disk-full"
