"""The share of planted faults that pre-flight predicts. Lab tests hold each table to what pre-flight really says."""

from lab.paths import REPO
from planted import kubeadm_hosts, openshift_hosts, openshift_nodes, sites

AT_THE_START = openshift_nodes.FAULTS | openshift_nodes.OPENSTACK_FAULTS
# The words by which docs/preflight.md lists each of the others.
UNPREDICTED = {
    "pending CSR": "a CSR that nobody approves",
    "slow start": "A start that is too slow",
    "swap": "Swap under openshift-ansible",
    "unknown flag": "A kubelet flag that its version does not have",
    "missing image": "An image that only a manifest of your own names",
    "rejected token": "a refused bootstrap token",
    "no config drive": "A missing config drive",
    "wrong instance name": "the instance's name on it",
    "unknown flag in Kubespray's variables": "A kubelet flag that its version does not have",
}


def test_nine_in_ten_are_predicted():
    on_hosts = [name for name, (_, errors, warnings) in openshift_hosts.FAULTS.items() if errors or warnings]
    tables = [on_hosts, openshift_nodes.PREDICTED, kubeadm_hosts.FAULTS, kubeadm_hosts.PREDICTED]
    predicted = sum(map(len, [*tables, sites.ON_HOSTS, sites.IN_THE_INVENTORY]))
    assert set(AT_THE_START) - openshift_nodes.PREDICTED <= set(UNPREDICTED)
    assert predicted / (predicted + len(UNPREDICTED)) >= 0.9
    assert f"{predicted} of the {predicted + len(UNPREDICTED)} faults" in (REPO / "docs/preflight.md").read_text()


def test_the_manual_lists_the_others():
    page = (REPO / "docs/preflight.md").read_text().partition("## What it cannot predict")[2]
    assert [name for name, words in UNPREDICTED.items() if words not in page] == []
