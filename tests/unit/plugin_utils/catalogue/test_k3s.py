"""k3s and RKE2, which are known from their folders alone. docs/k3s.md says what these wordings rest on."""

import re

import pytest

from support import explain


def journal(program, *lines, host="n1"):
    """One line a second. A line is `level: message`, or systemd's, or an embedded component's own."""
    out = []
    for second, line in enumerate(lines):
        level, _, message = line.partition(": ")
        prefix = f"Mar 04 05:06:{second:02d} {host} "
        if level == "systemd":
            out.append(f"{prefix}systemd[1]: {message}")
        elif level in ("info", "warning", "error", "fatal"):
            escaped = message.replace('"', '\\"')
            out.append(f'{prefix}{program}[42]: time="2024-03-04T05:06:{second:02d}Z" level={level} msg="{escaped}"')
        else:
            out.append(f"{prefix}{program}[42]: {line}")
    return "\n".join(out) + "\n"


K3S_START = (
    "systemd: Starting Lightweight Kubernetes...",
    "info: Starting k3s v1.30.4+k3s1 (98262b5d)",
    "warning: Failed to load kernel module iptable_nat with modprobe",
    "info: Waiting for API server to become available",
    "info: Waiting for containerd startup: rpc error: dial unix /run/k3s/containerd/containerd.sock: connect: "
    "no such file or directory",
    "info: containerd is now running",
)
K3S_UP = (
    "info: Waiting to retrieve kube-proxy configuration; server is not ready: 500 Internal Server Error",
    'I0304 05:06:20.000000 42 kubelet_node_status.go:76] "Successfully registered node" node="n1"',
    "info: k3s is up and running",
    "systemd: Started Lightweight Kubernetes.",
)
K3S_EXIT = (
    "systemd: k3s.service: Main process exited, code=exited, status=1/FAILURE",
    "systemd: k3s.service: Failed with result 'exit-code'.",
)
RKE2_START = (
    "systemd: Starting Rancher Kubernetes Engine v2 (server)...",
    "warning: not running in CIS mode",
    "info: Pod for etcd not synced (pod sandbox not found), retrying",
    "info: Failed to test data store connection: context deadline exceeded",
    "info: Waiting for API server to become available",
)
RKE2_UP = (
    "info: etcd data store connection OK",
    "info: rke2 is up and running",
    "info: Labels and annotations have been set successfully on node: n1",
)
NO_CA = 'error: failed to get CA certs: Get "https://127.0.0.1:6444/cacerts": EOF'


def agent(product, port):
    return (
        f"info: Starting {product} agent v1.30.4",
        f"info: Adding server to load balancer {product}-agent-load-balancer: 10.1.0.4:{port}",
    )


@pytest.mark.parametrize(
    "log",
    [
        journal("k3s", *K3S_START, *K3S_UP),
        journal("rke2", *RKE2_START, *RKE2_UP),
        journal("k3s", "fatal: failed to find memory cgroup (v2)", *K3S_EXIT, *K3S_START, *K3S_UP),
        journal("k3s", *agent("k3s", 6443), NO_CA, "info: containerd is now running", *K3S_UP),
    ],
    ids=["k3s", "RKE2", "mended", "the server came up late"],
)
def test_a_start_that_ends_well_is_no_failure(log):
    assert explain(log)["cause"] == "none"


@pytest.mark.parametrize(
    ("program", "lines", "cause", "says"),
    [
        ("k3s", (*agent("k3s", 6443), NO_CA), "api-unreachable", "https://10.1.0.4:6443/ping"),
        ("rke2", (*agent("rke2", 9345), NO_CA), "api-unreachable", "TCP port 9345"),
        (
            "rke2",
            (*agent("rke2", 6443), "error: failed to get CA certs: https://127.0.0.1:6444/cacerts: 401 Unauthorized"),
            "config-invalid",
            "https://SERVER:9345 in /etc/rancher/rke2/config.yaml",
        ),
        (
            "k3s",
            (*agent("k3s", 6443), NO_CA, "error: https://127.0.0.1:6444/v1-k3s/config: 401 Unauthorized"),
            "bootstrap-rejected",
            "/var/lib/rancher/k3s/server/token.*restart k3s-agent",
        ),
        (
            "rke2",
            ("error: unable to verify password for node a1: hash does not match",),
            "leftover-state",
            "delete secret a1.node-password.rke2",
        ),
        (
            "k3s",
            (*K3S_START, "Error: failed to parse kubelet flag: unknown flag: --network-plugin", *K3S_EXIT),
            "unknown-flag",
            "--network-plugin from /etc/rancher/k3s/config.yaml",
        ),
        (
            "k3s",
            (*K3S_START, 'E0304 05:06:09.000000 42 a.go:1] failed to get sandbox image "r.test/pause:3.6": EOF'),
            "image-pull",
            "/etc/rancher/k3s/registries.yaml",
        ),
        (
            "k3s",
            ('{"level":"panic","msg":"failed to recover v3 backend from snapshot"}', *K3S_EXIT),
            "etcd-corrupt",
            "k3s server --cluster-reset",
        ),
        (
            "rke2",
            ("fatal: invalid kernel parameter value vm.overcommit_memory=0 - expected 1",),
            "kernel-setting",
            "rke2-cis-sysctl.conf",
        ),
        ("rke2", RKE2_START, "undetermined", "/var/lib/rancher/rke2/agent/logs/kubelet.log"),
        ("k3s", (*K3S_START, "fatal: the gadget is sealed", *K3S_EXIT), "undetermined", "journalctl -u 'k3s\\*'"),
    ],
)
def test_a_failure_is_explained_in_the_products_terms(program, lines, cause, says):
    report = explain(journal(program, *lines))
    assert (report["cause"], report["installer"]) == (cause, program)
    assert re.search(says, report["findings"][0]["remedy"])
    other = {"k3s": "rke2", "rke2": "k3s"}[program]
    assert not re.search(f"{other}|kubeadm", " ".join(one["remedy"] + one["decide"] for one in report["findings"]))


def test_a_line_that_both_print_gets_the_terms_of_neither():
    line = 'level=fatal msg="starting kubernetes: bootstrap data already found and encrypted with different token"'
    report = explain(line)
    assert (report["cause"], report["installer"]) == ("leftover-state", None)
    assert "rancher" not in report["findings"][0]["remedy"]
    assert "rke2-uninstall.sh" in explain(line, options=["--installer", "rke2"])["findings"][0]["remedy"]
