"""A host that changes while it is read gets no false error."""

import collections

import pytest

from lab import cloud, openshift
from lab.controllers import Controller

HOSTS, RUNS = 10, 10


@pytest.mark.slow
def test_a_hundred_diagnoses_of_a_crash_looping_kubelet_agree(lab):
    """This kubelet opens its ports, and only then learns that the cloud does not know it. The loops are the load."""
    master, *workers = lab.boot(HOSTS + 1)
    cloud.Cloud(lab)
    cluster = openshift.Cluster(master)
    cluster.install_master()
    cluster.start_master()
    for host in workers:
        cluster.install_node(host, cloud.KUBELET_FLAGS, restart=6, kubeconfig=cluster.admin)
        host.add_unit(f"{openshift.UNIT}.service.d/endless.conf", "[Service]\nStartLimitInterval=0\n")
        cloud.write_config(host)
        cloud.attach_config_drive(host, "stranger")
        openshift.start(host)
    for host in workers:
        openshift.wait_for_journal(host, "status=255")
    controller = Controller(lab, "2.9").openshift([master], workers)

    runs = [controller.diagnose() for _ in range(RUNS)]

    answers = collections.Counter(frozenset(run.causes(host)) for run in runs for host in workers)
    assert answers == {frozenset({"cloud-instance-name"}): HOSTS * RUNS}
