"""The diagnose playbook on 200 and 2,000 hosts, whose module answers are replayed from the lab's evidence."""

from pathlib import Path

import yaml

from lab import openshift
from lab.controllers import OPENSHIFT_VARIABLES, Controller
from lab.lab import Lab


def diagnose(lab, count):
    controller = Controller(lab)
    variables = {**OPENSHIFT_VARIABLES, "ansible_connection": "replay", "ansible_python_interpreter": "/none"}
    variables |= {"nodedoctor_installer_version": "3.11"}
    groups = {"masters": {"hosts": {"h1.lab.test": {}}}, "nodes": {"hosts": {f"h[2:{count}].lab.test": {}}}}
    controller.write("inventory.yml", {"all": {"children": groups, "vars": variables}})
    plugins = {
        "ANSIBLE_CONNECTION_PLUGINS": str(Path(__file__).with_name("connection_plugins")),
        "REPLAY_COUNT": str(count),
    }
    run = controller.diagnose(environment=plugins)
    assert (run.status, run.report["cause"], len(run.report["hosts"])) == (0, "csr-pending", count), run
    printed = run.output.partition("Name the cause] ")[2].partition("PLAY RECAP")[0]
    return run.seconds, printed.count("\n")


def _calls_with(*counts):
    """A real API knows so many nodes, of which one in ten is cordoned."""
    with Lab() as lab:
        (master,) = lab.boot()
        cluster = openshift.Cluster(master)
        cluster.install_master()
        cluster.start_master()
        cluster.wait_until_nodes_are_ready()
        master.run("sed -i '1a echo >>/run/lab/calls' /usr/local/bin/oc")
        for known, count in zip((0, *counts), counts):
            specs = {f"n{number}": {"unschedulable": number % 10 == 0} for number in range(known, count)}
            nodes = [
                {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, "spec": spec}
                for name, spec in specs.items()
            ]
            cluster.oc("create --validate=false -f -", yaml.safe_dump_all(nodes).encode())
            master.run("rm /run/lab/calls")
            run = Controller(lab).openshift([master]).diagnose()
            assert run.report["unchecked"] == [], run
            yield int(master.run("wc -l </run/lab/calls"))


def replayed_hosts():
    with Lab() as lab:
        (small, _), (large, lines) = diagnose(lab, 200), diagnose(lab, 2000)
    yield f"diagnose on 2,000 hosts ({large:.0f} s) against 200 ({small:.0f} s)", large / small, 11
    yield "lines in the report for 2,000 hosts", lines, 60


def api_calls():
    few, many = _calls_with(200, 2000)
    yield f"calls of a master's client with 2,000 nodes ({many}) against 200 ({few})", many / few, 1
