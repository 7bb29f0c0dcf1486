"""Plain kubeadm."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ....module_utils.host.network import split_endpoint
from ....module_utils.layouts.kubeadm import RESOLVED_CONF
from ....module_utils.layouts.registry import LAYOUTS
from ....module_utils.text import as_text, version_numbers
from ...checks.case import PREFLIGHT
from ...checks.casebook import fact
from ..base import KUBEADM, Installer, Port, Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...checks.case import Case, Host
    from ...variables import Variables

_INIT_OR_JOIN = re.compile(r"\bkubeadm\W{1,6}(?:-\S+\W{1,6}){0,6}(init|join)\b(?!\W{1,6}phase\b)")
_ONLY_MENTIONS = re.compile(r"\b([ef]?grep|awk|sed|echo|pgrep|pkill)\b[^;&|\n]*")
NEEDED_CONTROLLERS = ("cpu", "cpuset", "memory", "pids")


def runs_init_or_join(name, arguments):
    # type: (str, str) -> bool
    return bool(_INIT_OR_JOIN.search(_ONLY_MENTIONS.sub("", arguments)))


def _plan(facts):
    # type: (dict[str, Any]) -> dict[str, Any]
    return (facts.get("installer") or {}).get("plan") or {}


def _sees_the_first_master(case):
    # type: (Case) -> bool
    """Without it, the kubelet settings that the cluster hands to a joining node are not known."""
    return bool(case.first_master and case.first_master.facts)


class Kubeadm(Installer):
    layout = LAYOUTS["kubeadm"]
    family = "kubeadm"
    watches = [Watch(KUBEADM, "command shell", test=runs_init_or_join)]
    bootstrap_user = r"system:bootstrap:[a-z0-9]{6}\Z"
    idle_note = " Until kubeadm init or join has run there, the kubelet's restarts are normal."
    allows_local_api = True
    has_checkouts = False
    host_variables = ["hostname_override", "kubeadm_config"]

    def role_groups(self, variables):
        # type: (Variables) -> dict[str, list[str]]
        masters = variables.words("nodedoctor_control_plane_groups") or ["control_plane"]
        return {"master": masters, "node": masters + (variables.words("nodedoctor_worker_groups") or ["workers"])}

    def read_variables(self, variables):
        # type: (Variables) -> dict[str, Any]
        return {
            "hostname_override": variables.text("nodedoctor_node_name"),
            "kubeadm_config": variables.text("nodedoctor_kubeadm_config"),
            "endpoint": variables.text("nodedoctor_control_plane_endpoint"),
            "ignored": [name.lower() for name in variables.words("nodedoctor_ignore_preflight_errors")],
        }

    def _ignores(self, host, *checks):
        # type: (Host, *str) -> bool
        ignored = host.variables.get("ignored", []) + _plan(host.facts).get("ignored", [])
        return any(check in ignored for check in checks + ("all",))

    def ports(self, roles, values, facts):
        # type: (list[str], dict[str, Any], dict[str, Any]) -> dict[int, Port]
        plan = _plan(facts)
        ports = {10250: Port("the kubelet", "kubelet")} if "node" in roles else {}
        if "master" in roles:
            ports[plan.get("api_port") or values.get("api_port", 6443)] = Port("the API", "kube-apiserver")
            ports[10257] = Port("the controller manager", "kube-controller-manager")
            ports[10259] = Port("the scheduler", "kube-scheduler")
        if self._runs_etcd(roles, plan):
            ports.update(dict.fromkeys((2379, 2380), Port("etcd", "etcd")))
        return ports

    def _runs_etcd(self, roles, plan):
        # type: (list[str], dict[str, Any]) -> bool
        return "master" in roles and not plan.get("external_etcd")

    def configured_api_names(self, values):
        # type: (dict[str, Any]) -> list[str]
        return [split_endpoint(values["endpoint"])[0].lower()] if values.get("endpoint") else []

    def api_names(self, case, host):
        # type: (Case, Host) -> list[str]
        names = self.configured_api_names(host.variables) or self.configured_api_names(_plan(host.facts))
        first = case.first_master
        return names or list(filter(None, [first.fact("network", "default_address") if first else None]))

    def _planned_settings(self, host):
        # type: (Host) -> dict[str, str]
        return {"cgroup-driver": "systemd"}

    def kubelet_setting(self, case, host, flag):
        # type: (Case, Host, str) -> str | None
        """A node that joins gets the KubeletConfiguration that the first master was given."""
        for one in filter(None, [host, case.first_master]):
            value = one.fact("kubelet", "settings", flag) or _plan(one.facts).get("kubelet", {}).get(flag)
            if value:
                return as_text(value)
        is_a_guess = flag == "cgroup-driver" and not _sees_the_first_master(case)
        return None if is_a_guess else self._planned_settings(host).get(flag)

    def _cgroups(self, case, host):
        # type: (Case, Host) -> None
        system = host.facts["system"]
        version = version_numbers(host.variables.get("kube_version") or host.fact("kubelet", "version"))
        proof = [
            fact(
                "/sys/fs/cgroup",
                "cgroup v%d, for kubelet %s" % (system["cgroup_version"], ".".join(map(str, version)) or "unknown"),
            )
        ]
        missing = [name for name in NEEDED_CONTROLLERS if name not in system["cgroup_controllers"]]
        if system["cgroup_version"] == 1 and self.kubelet_setting(case, host, "fail-cgroupv1") != "false":
            if version >= (1, 35) or self.kubelet_setting(case, host, "fail-cgroupv1") == "true":
                case.predict("cgroup-host-setup", "v1", host.name, proof)
            elif not version:
                case.predict("cgroup-host-setup", "v1", host.name, proof).severity = "warning"
        elif system["cgroup_version"] == 2 and version and version < (1, 19):
            case.predict("cgroup-host-setup", "v2", host.name, proof)
        if missing:
            proof = [fact("/sys/fs/cgroup", "controllers: " + " ".join(system["cgroup_controllers"]))]
            case.predict("cgroup-host-setup", "controller", host.name, proof, missing=", ".join(missing))

    def _resolver_file(self, case, host):
        # type: (Case, Host) -> str
        resolved = host.fact("helpers", "systemd-resolved") == "active"
        return self.kubelet_setting(case, host, "resolv-conf") or (RESOLVED_CONF if resolved else "/etc/resolv.conf")

    def _what_it_does_not_mend(self, case, host):
        # type: (Case, Host) -> None
        system = host.facts["system"]
        if system["swap"] and (self.kubelet_setting(case, host, "fail-swap-on") or "true").lower() != "false":
            seen = case.predict("swap", "general", host.name, [fact("/proc/swaps", " ".join(system["swap"]))])
            seen.severity = "error" if _sees_the_first_master(case) else "warning"
        # kubeadm stopped checking the bridge setting in 1.30. Most network plugins still need it.
        checks_bridge = () < version_numbers(host.fact("kubelet", "version")) < (1, 30)
        for detail, name, checked in (
            ("forward", "net/ipv4/ip_forward", True),
            ("bridge", "net/bridge/bridge-nf-call-iptables", checks_bridge),
        ):
            value = system["kernel_settings"][name]
            if value != "1":
                seen = case.predict(
                    "kernel-setting", detail, host.name, [fact("/proc/sys/" + name, value or "no such file")]
                )
                ignored = self._ignores(host, "filecontent--proc-sys-" + name.replace("/", "-"))
                seen.severity = "error" if checked and not ignored else "warning"
        leftovers = host.facts["installer"]["state_files"]
        is_member = host.is_running and host.fact("kubelet", "has_kubeconfig")
        if leftovers and not is_member and case.phase == PREFLIGHT and not self._ignores(host):
            seen = case.predict("leftover-state", "files", host.name, [fact(path, "exists") for path in leftovers])
            seen.values["paths"] = ", ".join(leftovers)
            # An operator's own CA on a master is no leftover, and kubeadm looks at etcd's folder on masters alone.
            if leftovers == (["/etc/kubernetes/pki/ca.crt"] if host.is_master else ["/var/lib/etcd"]):
                seen.severity = "warning"

    def check_hosts(self, case):
        # type: (Case) -> None
        machines = {}  # type: dict[str, list[Host]]
        for host in case.having(case.nodes, "system", "installer", "kubelet"):
            machines.setdefault(host.facts["system"]["machine_id"], []).append(host)
            self._cgroups(case, host)
            self._what_it_does_not_mend(case, host)
            path = self._resolver_file(case, host)
            if host.facts["installer"]["resolver_files"].get(path) is False:
                case.predict("resolv-conf-missing", "file", host.name, [fact(path, "no such file")], path=path)
        for machine_id, group in machines.items():
            for host in group if machine_id and len(group) > 1 else []:
                case.predict("machine-id-duplicate", "general", host.name, [fact("/etc/machine-id", machine_id)])

    def resume(self, failed):
        # type: (list[Host]) -> tuple[str, str]
        return "kubeadm", (
            "Resume by restarting the kubelet. Only where kubeadm init or join never finished, run kubeadm reset and "
            "then that command again: on a master, a reset deletes the cluster's data."
        )
