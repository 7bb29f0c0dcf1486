"""Each planted fault is mended by what the report says, kubeadm is run as it says, and the cluster then works."""

import time

import pytest

from lab import kubeadm, runtimes, services
from lab.advice import Advice, wait_for_no_error
from lab.controllers import Controller
from lab.paths import OPT_ON_HOST
from lab.waiting import wait_for
from planted.kubeadm_hosts import FAULTS, PATIENCE, PREDICTED

pytestmark = pytest.mark.slow
CONFIG = {"nodedoctor_kubeadm_config": kubeadm.CONFIG}
CONTAINERD_CONFIG = "/etc/containerd/config.toml"


def reconfigured(words, **settings):
    return lambda advice: (advice.says(words), kubeadm.configure_init(advice.host, **settings))


def without_flags(words):
    return lambda advice: advice.do(words, "rm /etc/default/kubelet")


AFTER_INIT = {
    "missing pause image": lambda advice: (
        advice.says("pull"),
        runtimes.import_images(advice.host, [runtimes.PAUSE_IMAGE]),
    ),
    "unknown flag": without_flags("Remove --network-plugin from"),
    "swap": lambda advice: advice.run("swapoff -a"),
    "missing resolver file": reconfigured("set resolvConf to /etc/resolv.conf"),
    "cgroup driver": reconfigured("Use systemd for both", kubelet={"cgroupDriver": "systemd"}),
    "etcd on another port": reconfigured("check that it listens on"),
    "endpoint not in DNS": lambda advice: (
        advice.says("Add a DNS record for api.lab.test"),
        advice.host.lab.network.set_record("api.lab.test", advice.host.address),
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_failed_init(lab, name):
    master, worker = lab.boot(2)
    for host in lab.hosts:
        kubeadm.install(host)
    kubeadm.configure_init(master, PATIENCE)
    FAULTS[name][0](master)
    assert not kubeadm.run(master, "init")[0]
    controller = Controller(lab).kubeadm([master], [worker], {master: CONFIG})

    run = controller.diagnose()

    assert (run.report["cause"], run.findings(worker)) == (FAULTS[name][1], set()), run
    advice = Advice(run, master)
    AFTER_INIT[name](advice)
    advice.do("run kubeadm reset and then that command again", "kubeadm reset -f")
    master.run(f"sed -i 's/: {PATIENCE}s/: 120s/' {kubeadm.CONFIG}")
    kubeadm.configure_join(worker, master)
    for host, verb in ((master, "init"), (worker, "join")):
        succeeded, output = kubeadm.run(host, verb)
        assert succeeded, output
    kubeadm.wait_until_ready(master, 2)
    wait_for_no_error(controller)


BEFORE_JOIN = {
    "port": lambda advice: advice.do("Stop busybox", "pkill busybox"),
    "stopped runtime": lambda advice: advice.run("systemctl enable --now containerd"),
    "no CRI": lambda advice: (
        advice.do("from disabled_plugins", f"sed -i /disabled_plugins/d {CONTAINERD_CONFIG}"),
        advice.run("systemctl restart containerd"),
    ),
    "no forwarding": lambda advice: advice.run("sysctl -w net.ipv4.ip_forward=1"),
    "leftovers": lambda advice: advice.do("run kubeadm reset", "kubeadm reset -f"),
    "proxy": lambda advice: advice.do(
        "to NO_PROXY in", f"echo NO_PROXY={advice.quote(r'(?<=Add )[^ ]+')} >>/etc/environment"
    ),
    "clock": lambda advice: advice.do("Set the time", "sed -i /LD_PRELOAD/d /etc/environment"),
    "override": without_flags("override"),
    "cgroup v1": without_flags("--fail-cgroupv1"),
}


def test_hosts_that_pre_flight_stops(lab):
    master, *workers = lab.boot(len(PREDICTED) + 1)
    for host in lab.hosts:
        kubeadm.install(host)
        kubeadm.configure_join(host, master)
    kubeadm.configure_init(master)
    for host, (plant, _) in zip(workers, PREDICTED.values()):
        plant(host)

    run = Controller(lab).kubeadm([master], workers, {master: CONFIG}).preflight()
    for name, host in zip(PREDICTED, workers):
        BEFORE_JOIN[name](Advice(run, host))
    controller = Controller(lab).kubeadm([master], workers, {master: CONFIG})  # a login keeps its environment
    again = controller.preflight()

    assert (again.status, again.findings()) == (0, set()), again
    for host in lab.hosts:
        succeeded, output = kubeadm.run(host, "init" if host is master else "join")
        assert succeeded, output
    kubeadm.wait_until_ready(master, len(lab.hosts))
    wait_for_no_error(controller)


def test_expired_certificates(lab):
    master, worker = lab.boot(2)
    for host in lab.hosts:
        kubeadm.install(host)
    kubeadm.configure_init(master, cluster={"certificateValidityPeriod": "70s"})
    kubeadm.configure_join(worker, master)
    assert kubeadm.run(master, "init")[0]
    assert kubeadm.run(worker, "join")[0]
    kubeadm.wait_until_ready(master, 2)
    is_valid = "openssl x509 -checkend 0 -in /etc/kubernetes/pki/apiserver-etcd-client.crt"
    wait_for("the certificates to expire", lambda: not master.succeeds(is_valid), 120, 2)
    time.sleep(5)  # the last of them were made a few seconds later
    controller = Controller(lab).kubeadm([master], [worker], {master: CONFIG})

    run = controller.diagnose()

    assert (run.findings(), run.findings(worker)) == ({"cert-expired/cluster"}, set()), run
    advice = Advice(run, master)
    advice.run("kubeadm certs renew all")
    advice.do("Move the files out of /etc/kubernetes/manifests", "mv /etc/kubernetes/manifests/* /root/")
    wait_for("the pods to stop", lambda: not master.succeeds("pgrep -x 'kube-apiserver|etcd'"), 120, 1)
    master.run("mv /root/*.yaml /etc/kubernetes/manifests/")
    kubeadm.wait_until_ready(master, 2)
    wait_for_no_error(controller)


def test_an_upgrade_that_stopped_between_two_masters(lab):
    first, second, outside = lab.boot(3)
    etcd = f"http://{outside.address}:2379"
    outside.run(f"systemd-run {OPT_ON_HOST}/etcd/bin/etcd --listen-client-urls={etcd} --advertise-client-urls={etcd}")
    services.start_haproxy(outside, {6443: f"{first.address}:6443"})
    for host in (first, second):
        kubeadm.install(host)
        runtimes.import_images(host, [f"localhost/{name}:v1.33.4" for name in kubeadm.COMPONENTS], "1.33")
        kubeadm.put_on_path(host, "kubeadm", "kubelet", series="1.33")
    programs = {"extraVolumes": [{"name": "programs", "hostPath": OPT_ON_HOST, "mountPath": OPT_ON_HOST}]}
    cluster = dict.fromkeys(["apiServer", "controllerManager", "scheduler"], programs)
    cluster |= {"kubernetesVersion": "v1.33.4", "etcd": {"external": {"endpoints": [etcd]}}}
    kubeadm.configure_init(first, cluster=cluster | {"controlPlaneEndpoint": f"{outside.address}:6443"})
    kubeadm.configure_join(second, first, controlPlane={})
    unchecked = "--ignore-preflight-errors=ExternalEtcdVersion"
    first.run(f"rm /etc/kubeadm-patches/*; kubeadm init --config {kubeadm.CONFIG} {unchecked}")
    for name in first.run("cd /etc/kubernetes/pki; ls ca.* sa.* front-proxy-ca.*").split():
        second.write(f"/etc/kubernetes/pki/{name}", first.path(f"/etc/kubernetes/pki/{name}").read_bytes())
    second.run(f"kubeadm join --config {kubeadm.CONFIG} {unchecked}")
    kubeadm.wait_until_ready(first, 2)
    kubeadm.put_on_path(first, "kubeadm")
    first.run(f"kubeadm upgrade apply -y {kubeadm.VERSION} --skip-phases=preflight,addon")
    controller = Controller(lab).kubeadm([first, second])
    wait_for("the upgraded master to settle", lambda: not controller.diagnose().findings(first), 120, 3)

    run = controller.diagnose()

    assert (run.findings(first), run.findings(second)) == (set(), {"version-mismatch/half-upgraded"}), run
    advice = Advice(run, second)
    advice.says(f"Install kubeadm {kubeadm.VERSION} on this host", "Do not run kubeadm reset")
    kubeadm.put_on_path(second, "kubeadm")
    advice.do("run kubeadm upgrade node", "kubeadm upgrade node --skip-phases=preflight,addon")
    kubeadm.put_on_path(second, "kubelet")
    advice.do("upgrade its kubelet", "systemctl restart kubelet")
    kubeadm.wait_until_ready(first, 2)
    wait_for_no_error(controller)
