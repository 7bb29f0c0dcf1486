"""openshift-ansible's own tasks, unedited, when OPENSHIFT_ANSIBLE_DIR names a checkout of release-3.11."""

import os
import re
from pathlib import Path

import pytest

from lab import faults, openshift
from lab.controllers import Controller

CHECKOUT = Path(os.environ.get("OPENSHIFT_ANSIBLE_DIR", "")).resolve()
pytestmark = pytest.mark.skipif("OPENSHIFT_ANSIBLE_DIR" not in os.environ, reason="OPENSHIFT_ANSIBLE_DIR is not set")


def run_installer(lab, master, intercepted, **variables):
    """Run its fact playbooks, and then the control plane's tasks from the node's start to the end of the pod wait."""
    controller = Controller(lab, "2.9").openshift([master], nodedoctor_installer_version="", **variables)
    # Its modules need PyYAML and ipaddress on the host, which this Python has.
    controller.inventory.write_text(controller.inventory.read_text().replace("python-2.7/bin", "ansible-2.9/bin"))
    master.write("/usr/local/bin/master-logs", "#!/bin/sh\ntail /var/log/pods/*/$1/*.log >&2\n", 0o755)
    role = (CHECKOUT / "roles/openshift_control_plane/tasks/main.yml").read_text()
    tasks = role[role.index("- name: Start and enable self-hosting node") :].partition(
        "- import_tasks: check_master_api"
    )[0]
    roles = ["openshift_facts", "lib_utils", "lib_openshift", "installer_checkpoint"]
    phase = {"installer_phase_master": {"title": "Master Install", "status": "In Progress", "start": "20260101000000Z"}}
    phase["installer_phase_master"]["playbook"] = "playbooks/openshift-master/config.yml"
    steps = [{"set_stats": {"data": phase}}, {"import_tasks": str(controller.write("tasks.yml", tasks))}]
    plays = [
        {"import_playbook": f"{CHECKOUT}/playbooks/init/{name}.yml"}
        for name in ("evaluate_groups", "basic_facts", "cluster_facts")
    ]
    plays.append({"hosts": "oo_masters_to_config", "roles": roles, "tasks": steps})
    environment = {"ANSIBLE_CONFIG": f"{CHECKOUT}/ansible.cfg", "ANSIBLE_ROLES_PATH": f"{CHECKOUT}/roles"}
    book = controller.write("install.yml", plays)
    if intercepted:
        return controller.intercepted(book, environment=environment, callbacks="profile_tasks,")
    return controller.play(book, environment=environment)


@pytest.mark.parametrize("intercepted", [False, True])
def test_a_slow_start(lab, intercepted):
    (master,) = lab.boot()
    openshift.Cluster(master).install_master(timeout=10)
    faults.delay_first_start(master, openshift.UNIT, 60)
    run = run_installer(lab, master, intercepted)
    assert run.status == (0 if intercepted else 2), run
    assert ("passed: slow-start" if intercepted else "Node start failed.") in run.output


def test_a_wrong_pod_name(lab):
    (master,) = lab.boot(hostname="h1")
    openshift.Cluster(master).install_master()
    run = run_installer(lab, master, True, openshift_kubelet_name_override=master.name)
    print(re.search(r"Wait for all control plane pods.*-- [\d.]+s", run.output)[0])
    assert (run.status, run.report["cause"]) == (2, "hostname-mismatch"), run
    assert run.output.count("FAILED - RETRYING") <= 3
    for expected in ("master-api-h1.lab.test", "Control plane pods didn't come up", "INSTALLER STATUS"):
        assert expected in run.output
