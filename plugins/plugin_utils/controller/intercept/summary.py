"""The one summary after the recap."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections

from ... import evidence as evidence_format
from ...catalogue.loading import load_catalogue
from ...judge.verdict import Judge
from ...logs.scanner import Scan
from ...report import document
from ...report.saving import DEFAULT_FOLDER
from .. import reporting
from ..spool import Spool
from .guard import EVENTS, LOOKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _events():
    # type: () -> list[dict[str, Any]]
    hosts = collections.OrderedDict()  # type: collections.OrderedDict[tuple[str, str], set[str]]
    for event in sorted(Spool(EVENTS).everything().values(), key=lambda event: float(event["at"])):
        hosts.setdefault((event["outcome"], event["what"]), set()).add(event["host"])
    return [{"outcome": key[0], "what": key[1], "hosts": sorted(names)} for key, names in hosts.items()]


def _evidence(looks, failed):
    # type: (dict[str, Any], set[str]) -> dict[str, Any] | None
    """Join the last look at each host. What a host was seen to have, and then got past, is no error."""
    hosts = {}  # type: dict[str, dict[str, Any]]
    for asker, look in sorted(looks.items(), key=lambda item: float(item[1]["entry"]["asked_between"][1])):
        entry, earlier = look["entry"], hosts.get(look["name"], {})
        if asker in failed:
            entry["awaited"]["nodes"] = dict(
                earlier.get("awaited", {}).get("nodes", {}), **entry["awaited"].get("nodes", {})
            )
        else:
            entry.update(awaited={}, task_output=[], can_block=False)
        if asker in failed or not earlier.get("can_block"):
            hosts[look["name"]] = entry
    if not hosts:
        return None
    run = next(iter(looks.values()))["run"]
    return evidence_format.new(dict(run, masters=[name for name in run["masters"] if name in hosts]), hosts)


def publish(folder, failed, outputs):
    # type: (str, set[str], dict[str, list[str]]) -> None
    """`outputs` has what failed tasks printed. It is all that there is for a host that was never looked at."""
    events, looks = _events(), Spool(LOOKS).everything()
    acted_on = {host for event in events for host in event["hosts"]}
    looks = {host: look for host, look in looks.items() if host in failed or host in acted_on}
    evidence = _evidence(looks, failed)
    judge = reporting.judge_for(evidence["run"]) if evidence else Judge(load_catalogue())
    scan = Scan(judge.matcher)
    for host in sorted(failed - set(looks)):
        scan.read_lines("the task's output", outputs.get(host, []), host)
    case = judge.case(evidence, scan if scan.sources else None, failed)
    reporting.publish(folder or DEFAULT_FOLDER, dict(document.build(case), retried=events), evidence)
