"""The callback must never end a wait that could still succeed."""

import json
import time

import pytest
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.catalogue.loading import load_catalogue
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.controller.intercept.decisions import Situation, decide
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.judge.verdict import Judge

from lab.paths import REPO

JUDGE = Judge(load_catalogue())
MASTER, POD = "h1.lab.test", "master-api-h1.lab.test"
PULL = 'Error syncing pod ("%s(0123456789)"): ErrImagePull: manifest for r.test/a:1 not found'
UNTRUSTED = "Failed to list *v1.Pod: x509: certificate signed by unknown authority"
BAD_FLAG = "unknown flag: --old"


def decision(journal=(), pod_log=(), other_pods=()):
    """Decide 30 s into the wait for a pod that is starting. Lines are (seconds ago, text)."""
    evidence = json.loads((REPO / "tests/fixtures/evidence-format-1.json").read_text())
    entry = evidence["hosts"][MASTER]
    evidence["hosts"] = {MASTER: {**entry, "awaited": {"pod": POD}}}
    facts = entry["facts"]

    def stamped(lines, prefix):
        return [
            time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(facts["clock"]["finished"] - ago)) + prefix + text
            for ago, text in lines
        ]

    facts["cluster"] = {"answers": False, "error": "The connection to the server h1.lab.test:8443 was refused"}
    facts["service"]["active_seconds"] = 40
    facts["journals"] = {"origin-node": stamped(journal, "+0000 h1 origin-node[7]: ")}
    facts["container_logs"] = {POD: stamped(pod_log, "Z "), **{name: [] for name in other_pods}}
    case = JUDGE.case(evidence)
    now = Situation(case, case.hosts[0], "pods")
    now.task_seconds = 30
    return decide(now).action


@pytest.mark.parametrize(
    "seen",
    [
        {},
        {"journal": [(500, BAD_FLAG)]},
        {"journal": [(5, PULL % "shop_default")]},
        {"journal": [(5, PULL % "coredns-1_kube-system")]},
        {"journal": [(20, UNTRUSTED)]},
        {"journal": [(ago, "Can't process manifest file /etc/origin/node/pods/old.yaml") for ago in (9, 6, 3)]},
        {"pod_log": [(ago, "Unable to authenticate the request: " + UNTRUSTED) for ago in (9, 6, 3)]},
        {"pod_log": [(ago, "dial tcp 127.0.0.1:2379: connect: connection refused") for ago in (9, 6, 3)]},
        {"pod_log": [(400, BAD_FLAG), (100, BAD_FLAG)]},
        {"other_pods": ["master-api-h1"]},
    ],
)
def test_what_is_old_or_passing_or_anothers_does_not_end_the_wait(seen):
    assert decision(**seen) in ("wait", "leave")


@pytest.mark.parametrize(
    "seen",
    [
        {"journal": [(5, PULL % f"{POD}_kube-system")]},
        {"journal": [(ago, UNTRUSTED) for ago in (9, 6, 3)]},
        {"pod_log": [(20, BAD_FLAG), (5, BAD_FLAG)]},
    ],
)
def test_what_cannot_pass_does(seen):
    assert decision(**seen) == "fail"
