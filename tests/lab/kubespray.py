"""An offline site for Kubespray's own playbooks: a mirror, a registry, and the variables that point at them."""

import os
from pathlib import Path

from lab import runtimes, services
from lab.controllers import Controller
from lab.paths import OPT_ON_HOST

CHECKOUT = Path(os.environ.get("KUBESPRAY_DIR", "")).resolve()
OLD, NEW = "1.33.4", "1.34.3"
ETCD = "3.4.16"
REGISTRY_PORT, MIRROR_PORT = 5000, 8080
COMPONENTS = ["kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy"]
# Neither can be installed here. Kubespray only asks them for their shell completion.
ABSENT_TOOL = '#!/bin/sh\n[ "$1" = completion ] || { echo "${0##*/} is not in the lab" >&2; exit 1; }\n'
PACK = f"""
cd /srv/mirror
pack() {{ tar -ch "${{@:2}}" | gzip -1 >$1; }}
pack containerd.tar.gz -C /usr bin/containerd bin/containerd-shim-runc-v2 bin/ctr
pack cni.tar.gz -C /usr/lib/cni ptp host-local loopback
pack crictl.tar.gz crictl
pack nerdctl.tar.gz nerdctl
mkdir etcd-v{ETCD}-linux-amd64
ln -s {OPT_ON_HOST}/etcd/bin/etcd{{,ctl}} etcd-v{ETCD}-linux-amd64/
ln -s etcdctl etcd-v{ETCD}-linux-amd64/etcdutl
pack etcd.tar.gz --hard-dereference etcd-v{ETCD}-linux-amd64
for version in {OLD} {NEW}; do
  mkdir -p release/v$version/bin/linux
  ln -s {OPT_ON_HOST}/kubernetes-${{version%.*}}/bin release/v$version/bin/linux/amd64
done
sha256sum *.tar.gz runc release/*/bin/linux/amd64/kube{{adm,ctl,let}}
"""


def _serve_files(server):
    mirror = services.start_mirror(server, MIRROR_PORT, [])
    for name, text in {"crictl": ABSENT_TOOL, "nerdctl": ABSENT_TOOL, "runc": runtimes.RUNC_WRAPPER}.items():
        server.write(f"/srv/mirror/{name}", text, 0o755)
    sums = {path: f"sha256:{digest}" for digest, path in map(str.split, server.run(PACK).splitlines())}
    variables = {"dl_k8s_io_url": mirror, "etcd_version": ETCD, "containerd_version": "1.6.20"}
    for name in ("containerd", "cni", "crictl", "nerdctl", "etcd", "runc"):
        path = name if name == "runc" else f"{name}.tar.gz"
        kind = "archive" if name in ("containerd", "nerdctl") else "binary"
        variables |= {f"{name}_download_url": f"{mirror}/{path}", f"{name}_{kind}_checksum": sums[path]}
    for name in ("kubeadm", "kubectl", "kubelet"):
        by_version = {version: sums[f"release/v{version}/bin/linux/amd64/{name}"] for version in (OLD, NEW)}
        variables[f"{name}_binary_checksum"] = f"{{{{ {by_version}[kube_version] }}}}"
    return variables


def _serve_images(server):
    registry = services.start_registry(server, REGISTRY_PORT, [])
    for version in (OLD, NEW):
        names = [*(f"{name}:v{version}" for name in COMPONENTS), "pause:3.10", "pause:3.10.1"]
        services.store_images(server, REGISTRY_PORT, names, *runtimes.image(version.rpartition(".")[0]))
    programs = [{"name": "programs", "hostPath": OPT_ON_HOST, "mountPath": OPT_ON_HOST}]
    mirror = {"host": f"http://{registry}", "capabilities": ["pull", "resolve"]}
    ctr = "{{ bin_dir }}/ctr -n k8s.io images"
    return {
        "kube_image_repo": registry,
        "containerd_registries_mirrors": [{"prefix": registry, "server": mirror["host"], "mirrors": [mirror]}],
        "nerdctl_image_pull_command": f"{ctr} pull --hosts-dir /etc/containerd/certs.d",
        "nerdctl_image_info_command": f"{ctr} ls -q | tr '\\n' ','",
        **{f"{name}_extra_volumes": programs for name in ("apiserver", "controller_manager", "scheduler")},
    }


# What a kernel that is shared, and an image that is only busybox, leave out.
LAB_SETTINGS = {
    "kube_network_plugin": "cni",
    "kube_proxy_remove": True,
    "kube_proxy_mode": "iptables",
    "dns_mode": "none",
    "enable_nodelocaldns": False,
    "kubeadm_scale_down_coredns_enabled": False,
    "resolvconf_mode": "none",
    "loadbalancer_apiserver_localhost": False,
    "runc_package_name": "absent-from-the-lab",
    "containerd_use_systemd_cgroup": False,
    # Kubespray's template for containerd 1 needs keys that its default runtime lacks.
    "containerd_runc_runtime": {
        "name": "runc",
        "type": "io.containerd.runc.v2",
        "engine": "",
        "root": "",
        "options": {"BinaryName": "{{ bin_dir }}/runc"},
    },
    "containerd_disable_apparmor": True,
    "kubeadm_ignore_preflight_errors": [
        "SystemVerification",
        "ExternalEtcdVersion",
        "CoreDNSUnsupportedPlugins",
        "CoreDNSMigration",
        "CreateJob",
    ],
    "kubelet_custom_flags": ["--oom-score-adj=0"],
    "kubelet_make_iptables_util_chains": False,
    "kubelet_config_extra_args": {"imageGCHighThresholdPercent": 100},
    "eviction_hard": {"nodefs.available": "0%", "imagefs.available": "0%"},
    "retry_stagger": 1,
}


def prepare(host):
    """Kubespray would raise this limit for the whole machine."""
    host.show_as("/proc/sys/fs/inotify/max_user_instances", "8192\n")
    runtimes.configure_network_plugin(host)


class Site:
    def __init__(self, server):
        self.variables = {**_serve_files(server), **_serve_images(server), **LAB_SETTINGS, "kube_version": OLD}
        self.controller = Controller(server.lab, "2.18")
        self.controller.environment |= {
            "ANSIBLE_CONFIG": f"{CHECKOUT}/ansible.cfg",
            "ANSIBLE_CACHE_PLUGIN_CONNECTION": str(self.controller.home / "facts"),
            "ANSIBLE_SSH_ARGS": "-o ControlMaster=auto -o ControlPersist=600",
        }

    def describe(self, master, workers=()):
        groups = {"kube_control_plane": [master], "etcd": [master], "kube_node": [master, *workers]}
        self.controller.set_inventory(groups, {"nodedoctor_installer_dir": str(CHECKOUT)})
        self.controller.write("group_vars/all.yml", self.variables)

    def run(self, playbook, *arguments, **variables):
        """Run one of Kubespray's playbooks, with the callback on. The lab has no package repository."""
        arguments = (CHECKOUT / playbook, "--skip-tags", "system-packages", *arguments)
        return self.controller.intercepted(*arguments, callbacks="profile_tasks,", **variables)
