"""Evidence captured in the lab, to be changed so that it shows what the lab cannot."""

import functools
import json

from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.catalogue.loading import load_catalogue
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.judge.verdict import Judge

from lab.paths import REPO

SAVED = REPO / "tests/fixtures/evidence-format-1.json"
MASTER, HEALTHY, WAITING = "h1.lab.test", "h2.lab.test", "h3.lab.test"
ABSENT = object()


def changed(changes=None, **run):
    """`changes` maps each host to dotted paths in its entry, and those to new values."""
    evidence = json.loads(SAVED.read_text())
    evidence["run"].update(run)
    for host, own in (changes or {}).items():
        if own is ABSENT:
            del evidence["hosts"][host]
            continue
        for path, value in own.items():
            *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
            place = functools.reduce(lambda parent, key: parent[key], parents, evidence["hosts"][host])
            if value is ABSENT:
                del place[last]
            else:
                place[last] = value
    return evidence


@functools.cache
def judge():
    return Judge(load_catalogue())


def case_of(changes=None, **run):
    case = judge().case(changed(changes, **run))
    assert "internal error" not in repr(case.unchecked)
    return case


def seen_on(case, host, severity="error"):
    """Return `id/detail` of what was found on a host."""
    return {
        f"{seen.rule.id}/{seen.rule.detail}"
        for seen in case.observations
        if seen.host == host and seen.severity == severity and seen.confidence != "possible"
    }
