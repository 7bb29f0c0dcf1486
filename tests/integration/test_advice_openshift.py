"""Each planted fault is mended by what the report says, and the cluster then works."""

import re

import pytest

from lab import cloud, openshift, services
from lab.advice import Advice, wait_for_no_error
from lab.controllers import Controller
from lab.network import HUB_ADDRESS
from lab.openshift import MASTER_DIR, NODE_DIR, UNIT
from lab.waiting import wait_for
from planted import openshift_hosts, openshift_nodes

pytestmark = pytest.mark.slow


def bootstrap_kubeconfig(advice, cluster):
    advice.says(f"a master's {MASTER_DIR}/bootstrap.kubeconfig to {NODE_DIR}/")
    token = {"token": openshift.BOOTSTRAP_TOKEN}
    advice.host.write(f"{NODE_DIR}/bootstrap.kubeconfig", cluster.authority.kubeconfig(cluster.server, token))


def of_another_cluster(advice, cluster):
    bootstrap_kubeconfig(advice, cluster)
    advice.do("move node.kubeconfig and certificates/ aside", f"cd {NODE_DIR}; mv node.kubeconfig certificates /root/")
    # OpenShift's node always has this flag.
    advice.host.run(f"sed -i 's,$, --bootstrap-kubeconfig={NODE_DIR}/bootstrap.kubeconfig,' /etc/sysconfig/{UNIT}")


def another_image(advice, cluster):
    advice.says("localhost/missing:1", "Correct oreg_url")
    cluster.add_pod(advice.host, "api", ["/bin/busybox", "sleep", "9999"])


def cloud_config(words):
    return lambda advice, cluster: (advice.says(words), cloud.write_config(advice.host))


def config_drive(words):
    return lambda advice, cluster: (advice.says(words), cloud.attach_config_drive(advice.host, advice.host.name))


FOR_NODES = {
    "pending CSR": lambda advice, cluster: advice.run(advice.quote(r"oc .*?certificate approve \S+"), cluster.master),
    "slow start": lambda advice, cluster: advice.says("resume the install"),
    "swap": lambda advice, cluster: advice.run("swapoff -a"),
    "stopped runtime": lambda advice, cluster: advice.run(advice.quote(r"systemctl [a-z -]+ containerd")),
    "unknown flag": lambda advice, cluster: advice.do(
        "Remove --no-such-flag", f"sed -i s/--no-such-flag=1// /etc/sysconfig/{UNIT}"
    ),
    "missing image": another_image,
    "wrong CA": of_another_cluster,
    "rejected token": bootstrap_kubeconfig,
    "firewall": lambda advice, cluster: advice.do("Open the way to", "iptables -F OUTPUT"),
    "bad password": cloud_config("password"),
    "Keystone down": cloud_config("auth-url"),
    "wrong region": cloud_config("region"),
    "no config drive": config_drive("Attach a config drive"),
    "wrong instance name": config_drive("name"),
}


def join(cluster, hosts):
    """What openshift-ansible's join does: start each node, and approve requests until all are Ready."""
    for host in hosts:
        openshift.start(host)

    def have_joined():
        for request in cluster.pending_csrs():
            cluster.oc(f"certificate approve {request}")
        return cluster.oc("get nodes").count(" Ready ") == len(hosts) + 1

    try:
        wait_for("every node to be Ready", have_joined, 90, 2)
    except TimeoutError:
        listed = cluster.oc("get nodes")
        absent = [host for host in hosts if not re.search(rf"{host.name} +Ready", listed)]
        raise AssertionError("\n".join([listed, *(host.journal(UNIT)[-900:] for host in absent)]))


def test_nodes_that_do_not_start(lab):
    planted = openshift_nodes.FAULTS | openshift_nodes.OPENSTACK_FAULTS
    master, *workers = lab.boot(len(planted) + 1)
    cloud.Cloud(lab).set(addresses={host.name: host.address for host in workers})
    cluster = openshift.Cluster(master)
    cluster.install_master()
    cluster.start_master()
    signs = {host: plant(cluster, host) for host, (plant, _) in zip(workers, planted.values())}
    controller = Controller(lab, "2.9").openshift([master], workers)
    before = controller.preflight(nodedoctor_metadata_url=cloud.URL)
    for host in workers:
        openshift.start(host)
    for host, sign in signs.items():
        openshift.wait_for_journal(host, sign)

    run = controller.diagnose()
    for name, host in zip(planted, workers):
        FOR_NODES[name](Advice(run, host), cluster)
    assert run.report["resume"] == "playbooks/openshift-node/join.yml"
    join(cluster, workers)

    wait_for_no_error(controller)
    foreseen = {name for name, host in zip(planted, workers) if before.instances(host)}
    assert foreseen == openshift_nodes.PREDICTED, before


def rename(advice):
    advice.do("hostnamectl set-hostname", f"hostnamectl set-hostname {advice.host.name}")


def in_dns(advice):
    name = advice.quote(r"(?<=Add a DNS record for )[\w.]+\w")
    advice.host.lab.network.set_record(name, advice.host.address)


def without_credentials(advice):
    advice.do("aside", f"mkdir /root/old; mv {NODE_DIR}/* /root/old/")


def with_a_gateway(advice):
    command = advice.quote(r"nmcli connection modify .*? up CONNECTION")
    advice.run(command, CONNECTION="eth0", ADDRESS=HUB_ADDRESS)


FOR_HOSTS = {
    "underscore": rename,
    "localhost": rename,
    "twin 1": rename,
    "twin 2": rename,
    "leftover certificate": without_credentials,
    "expired certificate": without_credentials,
    "own name unknown": in_dns,
    "own name on loopback": lambda advice: advice.do("off the loopback line of /etc/hosts", ": >/etc/hosts"),
    "stale master address": lambda advice: advice.do("/etc/hosts", "sed -i /10.77.0.200/d /etc/hosts"),
    "resolv.conf from Windows": lambda advice: advice.do("Unix line endings", r"sed -i 's/\r//' /etc/resolv.conf"),
    "no NetworkManager": lambda advice: advice.run("systemctl enable --now NetworkManager"),
    "unmanaged": lambda advice: advice.run("nmcli device set eth0 managed yes"),
    "no default route": with_a_gateway,
    "port": lambda advice: advice.do("Stop busybox", "pkill busybox"),
    "clock": lambda advice: advice.do("Set the time", ": >/etc/faketimerc; sed -i /LD_PRELOAD/d /etc/environment"),
    "proxy": lambda advice: advice.do(
        "to NO_PROXY in", f"echo no_proxy={advice.quote(r'(?<=Add )[^ ]+')} >>/etc/environment"
    ),
    "cgroup driver": lambda advice: advice.do(
        "--exec-opt native.cgroupdriver=systemd",
        "sed -i s/cgroupfs/systemd/ /etc/systemd/system/docker.service; systemctl daemon-reload; systemctl restart docker",
    ),
    "masked runtime": lambda advice: advice.run("systemctl unmask docker"),
    "broken node config": lambda advice: advice.do("Correct line", f"echo 'a: [1]' >{NODE_DIR}/node-config.yaml"),
    "blocked port": lambda advice: (advice.says("Let TCP 10250 in"), services.unblock(advice.host)),
}


def test_hosts_that_pre_flight_stops(lab):
    planted = {name: plant for name, (plant, errors, _) in openshift_hosts.FAULTS.items() if errors}
    planted["blocked port"] = lambda host: services.block(host, "tcp dport 10250 drop")
    master, *workers = lab.boot(len(planted) + 1)
    for host, plant in zip(workers, planted.values()):
        plant(host)

    run = Controller(lab, "2.9").openshift([master], workers).preflight()
    for name, host in zip(planted, workers):
        FOR_HOSTS[name](Advice(run, host))
    controller = Controller(lab, "2.9").openshift([master], workers)  # a login keeps its environment
    again = controller.preflight()

    assert (again.status, again.findings()) == (0, set()), again
    cluster = openshift.Cluster(master)
    cluster.install_master()
    cluster.start_master()
    for host in workers:
        cluster.install_node(host)
    join(cluster, workers)
    wait_for_no_error(controller)
