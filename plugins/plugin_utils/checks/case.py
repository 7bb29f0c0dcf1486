"""What the checks work on: the evidence, seen host by host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from .casebook import Casebook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..catalogue.rules import Catalogue
    from ..installers.base import Installer

PREFLIGHT, DIAGNOSE = "preflight", "diagnose"


class Host:
    def __init__(self, name, entry):
        # type: (str, dict[str, Any]) -> None
        self.name = name
        self.entry = entry
        self.roles = entry.get("roles", [])  # type: list[str]
        self.variables = entry.get("variables", {})  # type: dict[str, Any]
        self.facts = entry.get("facts") or {}  # type: dict[str, Any]
        self.is_master = "master" in self.roles
        self.is_node = "node" in self.roles
        self.node_name = None  # type: str | None
        self.awaited_name = None  # type: str | None
        self.is_well = False

    def fact(self, *path):
        # type: (*str) -> Any
        """Return a nested fact, or None when any part of the path is missing."""
        value = self.facts  # type: Any
        for key in path:
            value = (value or {}).get(key)
        return value

    @property
    def pod_logs(self):
        # type: () -> dict[str, list[str]]
        """On a host with no static pods, any such logs are left from an earlier cluster."""
        return {} if self.fact("manifests") == [] else self.fact("container_logs") or {}

    @property
    def is_running(self):
        # type: () -> bool
        return bool(self.fact("service", "active_state") == "active")

    @property
    def has_started(self):
        # type: () -> bool
        """Whether an install has got as far as starting this node."""
        journal = self.fact("journals", self.fact("service", "name") or "")
        return bool(self.fact("service", "ever_started") or journal) and not self.awaits_config

    @property
    def awaits_config(self):
        # type: () -> bool
        """kubeadm's packages start a kubelet, which restarts until `init` or `join` gives it a config."""
        kubelet = self.fact("kubelet")
        if not kubelet or kubelet["has_kubeconfig"] or kubelet["has_bootstrap_kubeconfig"]:
            return False
        return self.fact("service", "name") == "kubelet" and all(text is None for text in kubelet["configs"].values())


class Case(Casebook):
    def __init__(self, evidence, catalogue, installer):
        # type: (dict[str, Any], Catalogue, Installer | None) -> None
        super(Case, self).__init__(catalogue)
        self.run = evidence["run"]  # type: dict[str, Any]
        self.phase = self.run.get("phase", DIAGNOSE)  # type: str
        self.version = self.run.get("installer_version")  # type: str | None
        self._installer = installer
        self.hosts = [Host(name, entry) for name, entry in sorted(evidence["hosts"].items())]
        self.by_name = {host.name: host for host in self.hosts}
        self.nodes = [host for host in self.hosts if host.is_node and host.facts]
        self.masters = [host for host in self.hosts if host.is_master]
        self.first_master = self.by_name.get((self.run.get("masters") or [""])[0])
        answering = [host for host in self.masters if host.fact("cluster", "answers")]
        self.api_host = answering[0] if answering else None
        self.cluster = answering[0].facts["cluster"] if answering else {}  # type: dict[str, Any]
        self.registered = {node["name"]: node for node in self.cluster.get("nodes", [])}
        self.mirror_pods = {pod["name"]: pod for pod in self.cluster.get("pods", [])}

    @property
    def installer(self):
        # type: () -> Installer
        if not self._installer:
            raise ValueError("only evidence from hosts has an installer")
        return self._installer

    def having(self, hosts, *names):
        # type: (list[Host], *str) -> list[Host]
        """Return the hosts that have these facts. The others are listed as unchecked, and never pass."""
        ready = []
        for host in hosts:
            missing = [name for name in names if host.fact(name) is None]
            if host.facts and missing:
                notes = {note["check"]: note["why"] for note in host.fact("unchecked") or []}
                why = notes.get(missing[0]) or notes.get("service") or notes.get("kubelet")
                self.skip(host.name, why or "no facts about %s were collected" % missing[0])
            elif host.facts:
                ready.append(host)
        return ready
