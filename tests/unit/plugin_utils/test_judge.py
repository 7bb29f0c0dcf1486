"""Evidence captured in the lab, changed to show what the lab cannot."""

import json
import subprocess
import sys
import time

import pytest

from lab.paths import REPO
from support import explain

SAVED = REPO / "tests/fixtures/evidence-format-1.json"
MASTER, HEALTHY, WAITING = "h1.lab.test", "h2.lab.test", "h3.lab.test"


def judged(changes, phase="diagnose", **run):
    """`changes` maps dotted paths in the healthy worker's entry to new values."""
    evidence = json.loads(SAVED.read_text())
    evidence["run"].update(phase=phase, **run)
    for path, value in changes.items():
        *parents, last = path.split(".")
        place = evidence["hosts"][HEALTHY]
        for key in parents:
            place = place[key]
        place[last] = value
    findings = explain(json.dumps(evidence))["findings"]
    return {(finding["id"], finding["severity"]) for finding in findings if HEALTHY in finding["hosts"]}


def test_evidence_of_format_1_still_opens():
    report = explain(SAVED)
    assert [(finding["id"], finding["hosts"]) for finding in report["findings"] if finding["severity"] == "error"] == [
        ("csr-pending", [WAITING]),
    ]
    assert (report["resume"], report["unchecked"]) == ("playbooks/openshift-node/join.yml", [])


def test_evidence_that_a_tool_has_reformatted_opens_too():
    assert explain(json.dumps(json.loads(SAVED.read_text()), indent=2, sort_keys=True)) == explain(SAVED)


def test_saved_rules_and_settings_travel_with_the_evidence():
    rules = [
        {
            "path": "mine.yml",
            "text": "causes:\n- {id: mine, title: T, remedy: R, match: Started kubelet, cleared_by: []}",
        }
    ]
    assert judged({}, rules=rules) == {("mine", "error")}
    assert judged({}, rules=rules, warn_only=["mine"]) == {("mine", "warning")}


def test_what_looks_wrong_on_a_working_node_stops_only_a_new_run():
    stopped = {"facts.network_manager.active": False}
    assert judged(stopped) == {("networkmanager-missing", "warning")}
    assert judged(stopped, "preflight") == {("networkmanager-missing", "error")}


@pytest.mark.parametrize(
    ("changes", "version", "expected"),
    [
        ({"variables.openshift_node_group_name": None}, "3.11", "error"),
        ({"variables.openshift_node_group_name": None}, "3.9.43-1", None),
        ({"variables.openshift_node_group_name": None}, None, "warning"),
        ({"variables.removed": ["openshift_node_labels"]}, "3.11.200-1", "error"),
        ({"variables.removed": ["openshift_node_labels"]}, "3.10.100-1", None),
        ({"variables.removed": ["openshift_logging_image_prefix"]}, "3.10.100-1", "error"),
        ({"variables.removed": ["openshift_logging_image_prefix"]}, "3.11.200-1", None),
        ({"variables.openshift_release": "latest"}, "3.11", "error"),
        ({"variables.openshift_deployment_type": "okd"}, "3.11", "error"),
        ({"variables.lacks_registry_login": True}, "3.11", "error"),
    ],
)
def test_what_each_tag_refuses(changes, version, expected):
    assert judged(changes, "preflight", installer_version=version) == (
        {("inventory-invalid", expected)} if expected else set()
    )


@pytest.mark.parametrize(("free", "expected"), [(50, "error"), (2000, "warning"), (9000, None)])
def test_disks(free, expected):
    found = judged({"facts.system.disks": {"/var": {"free_mb": free, "size_mb": 100000}}}, "preflight")
    assert found == ({("disk-pressure", expected)} if expected else set())


def test_a_slow_connection_is_not_a_wrong_clock():
    asked, answered = json.loads(SAVED.read_text())["hosts"][HEALTHY]["asked_between"]
    assert judged({"asked_between": [asked - 900, answered + 30]}, "preflight") == set()
    assert judged({"asked_between": [asked - 30, answered - 30]}, "preflight") == {("clock-skew", "warning")}


def test_the_judge_imports_nothing_of_ansible():
    script = f"import sys, runpy; sys.modules['ansible'] = None; runpy.run_path('{REPO}/scripts/nodedoctor')"
    done = subprocess.run([sys.executable, "-c", script, "explain", SAVED], capture_output=True, text=True, check=False)
    assert "the cause is csr-pending" in done.stdout


def test_an_earlier_clusters_pod_logs_are_not_read():
    stale = {"facts.container_logs": {"master-api-old": ["F0101 00:00:00.0 1 a.go:1] unknown flag: --old"]}}
    assert judged(stale) == set()
    assert ("unknown-flag", "error") in judged({**stale, "facts.manifests": [{"name": "master-api"}]})


def test_refusals_that_have_passed_are_not_blamed_for_a_stopped_node():
    refused = "Get https://h1.lab.test:8443/api/v1/pods: dial tcp 10.77.0.11:8443: connect: connection refused"
    now = json.loads(SAVED.read_text())["hosts"][HEALTHY]["facts"]["clock"]["finished"]
    journal = [
        time.strftime("%Y-%m-%dT%H:%M:%S+0000 h2 origin-node[7]: ", time.gmtime(now - ago)) + text
        for ago, text in ((50, "server.go:1] Started kubelet"), (20, refused))
    ]
    stopped = {"facts.journals": {"origin-node": journal}, "facts.service.active_state": "inactive"}
    errors = {
        cause for cause, severity in judged({**stopped, "facts.service.active_seconds": 0}) if severity == "error"
    }
    assert errors == {"undetermined"}
