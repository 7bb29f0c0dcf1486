"""Runs the collectors for one host, in three rounds, and removes secrets from what they found."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from .host import (
    certificates,
    cloud,
    cluster,
    containers,
    hostnames,
    journal,
    kubelet,
    network,
    proxies,
    resolver,
    runtime,
    system,
    units,
)
from .host.machine import Machine
from .layouts.registry import LAYOUTS
from .redaction import Redactor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SUBSETS = ["names", "service", "dns", "host", "runtime", "certificates", "logs", "cluster"]
BULK = ["logs", "cluster"]
PUBLIC_FACTS = ["service", "dns", "ports", "proxies", "network_manager", "runtime", "certificates", "unchecked"]
HELPER_UNITS = ["NetworkManager", "systemd-resolved", "dnsmasq"] + runtime.UNITS
IN_TREE_PROVIDERS = ("aws", "azure", "gce", "openstack", "vsphere")


def expand_subsets(asked):
    # type: (list[str]) -> set[str]
    unknown = [name for name in asked if name.lstrip("!") not in SUBSETS + ["all", "min"]]
    if unknown:
        raise ValueError("gather_subset has no %s. It takes: all, min, %s" % (unknown[0], ", ".join(SUBSETS)))
    wanted = {name for name in asked if not name.startswith("!")}
    if "all" in wanted or not (wanted or "!all" in asked):
        wanted.update(name for name in SUBSETS if name not in BULK)
    return {name for name in wanted if "!" + name not in asked}


class Collection:
    def __init__(self, options):
        # type: (dict[str, Any]) -> None
        self.options = options
        self.subsets = expand_subsets(options["gather_subset"])
        self.variables = dict(options["variables"] or {})
        if options["hostname_override"]:
            self.variables["hostname_override"] = options["hostname_override"]
        self.master = options["role"] == "master"
        self.machine = Machine(options["timeout"])
        self.layout = LAYOUTS[options["installer"] or "openshift-ansible"]
        self.facts = {}  # type: dict[str, Any]
        self._units = None  # type: dict[str, dict[str, str]] | None
        self._node_unit = {}  # type: dict[str, str]

    def _round(self, jobs, timeouts):
        # type: (dict[str, Callable[[], Any]], int) -> None
        self.facts.update(self.machine.attempt_together(jobs, timeouts * self.machine.timeout + 1))

    def _service(self):
        # type: () -> dict[str, Any]
        candidates = self.layout.node_units + ([] if self.options["installer"] else ["kubelet"])
        shown = units.show(self.machine, candidates + HELPER_UNITS)
        name = units.pick(shown, candidates)
        if name and name not in self.layout.node_units:
            self.layout = LAYOUTS["kubeadm"]
        self._units, self._node_unit = shown, shown[name] if name else {}
        service = units.state(self.machine, name, self._node_unit)
        self.machine.attempt("restarts", units.complete_from_journal, self.machine, service)
        return service

    def _setting(self, flag):
        # type: (str) -> Any
        return (self.facts["kubelet"] or {}).get("settings", {}).get(flag)

    def _cloud(self):
        # type: () -> dict[str, Any] | None
        provider = self._setting("cloud-provider") or self.options["cloud_provider"]
        if provider not in IN_TREE_PROVIDERS:
            return None
        pattern = self.layout.cloud_config_pattern
        path = self._setting("cloud-config") or self.options["cloud_config"] or (pattern and pattern % provider)
        environment = units.environment(self.machine, self._node_unit)
        found = cloud.collect(self.machine, provider, path or None, self.options, environment)
        return dict(found, in_use=bool(self._setting("cloud-config")))

    def _runtime(self):
        # type: () -> dict[str, Any]
        plan = (self.facts["installer"] or {}).get("plan") or {}
        endpoint = self._setting("container-runtime-endpoint") or plan.get("cri_socket")
        preferred = [self.options["runtime"]] if self.options["runtime"] else self.layout.runtimes
        return runtime.collect(self.machine, self._units or {}, endpoint, preferred)

    def _dns(self):
        # type: () -> dict[str, Any]
        plan = (self.facts["installer"] or {}).get("plan") or {}
        endpoints = [plan.get("endpoint"), (self.facts["kubelet"] or {}).get("api_server")]
        names = [network.split_endpoint(endpoint)[0] for endpoint in endpoints if endpoint]
        own = self.facts["names"]
        names += [own["fqdn"], own["raw_hostname"].lower(), self._kubelet_name() or ""]
        return resolver.look_up(self.machine, [name.lower() for name in names + self.options["lookup_names"] if name])

    def _kubelet_name(self):
        # type: () -> str | None
        return self.layout.kubelet_name(self.facts, self.variables, self.options["installer_version"]).value

    def _host_jobs(self):
        # type: () -> dict[str, Callable[[], Any]]
        machine, facts = self.machine, self.facts
        plan = (facts["installer"] or {}).get("plan") or {}
        unit = (facts["service"] or {}).get("name")
        jobs = {
            "ports": lambda: network.listeners(machine, self.options["ports"] + [plan.get("api_port")]),
            "proxies": lambda: proxies.collect(machine, unit, self._node_unit, self.layout.environment_files),
        }  # type: dict[str, Callable[[], Any]]
        if self._units:
            states = {name: units.state(machine, name, self._units[name]) for name in HELPER_UNITS[:3]}
            facts["helpers"] = {name: state["active_state"] for name, state in states.items()}
            interface = (facts["network"] or {}).get("default_interface")
            jobs["network_manager"] = lambda: network.network_manager(machine, states["NetworkManager"], interface)
        return jobs

    def _log_jobs(self):
        # type: () -> dict[str, Callable[[], Any]]
        machine, layout, facts = self.machine, self.layout, self.facts
        states = {name: shown["ActiveState"] for name, shown in (self._units or {}).items()}
        # When systemctl gives no answer, the journal may still say why the node fails.
        node_units = layout.node_units if facts["service"] is None else [facts["service"]["name"]]
        sick = [name for name in ["dnsmasq"] + runtime.UNITS if states.get(name) == "failed"]
        folder = self._setting("pod-manifest-path") or layout.manifest_dir
        jobs = {
            "journals": lambda: {name: journal.read(machine, name) for name in node_units + sick if name},
            "manifests": lambda: containers.manifests(machine, folder),
            "container_logs": lambda: containers.logs(machine, layout, states.get("docker") == "active"),
        }  # type: dict[str, Callable[[], Any]]
        server = (facts["kubelet"] or {}).get("api_server")
        if server:
            jobs["api_connection"] = lambda: network.connect(machine, server)
        return jobs

    def _subset_jobs(self):
        # type: () -> dict[str, Callable[[], Any]]
        machine, layout, settings = self.machine, self.layout, self.facts["kubelet"]
        jobs = {}  # type: dict[str, Callable[[], Any]]
        if "dns" in self.subsets and self.facts["names"]:
            jobs["dns"] = self._dns
        if "host" in self.subsets:
            jobs.update(self._host_jobs())
        if "runtime" in self.subsets and self._units:
            jobs["runtime"] = self._runtime
        if "certificates" in self.subsets and settings:
            jobs["certificates"] = lambda: certificates.collect(machine, layout, settings, self.master)
        if "logs" in self.subsets:
            jobs.update(self._log_jobs())
        if "cluster" in self.subsets and self.master:
            jobs["cluster"] = lambda: cluster.collect(machine, layout)
        return jobs

    def _without_secrets(self):
        # type: () -> dict[str, Any]
        redactor = Redactor(list(self.machine.secrets))
        facts = dict(self.facts)
        for key in ("journals", "container_logs"):
            if facts.get(key):
                facts[key] = {
                    name: [line[: journal.LINE_LENGTH] for line in redactor.lines(lines)]
                    for name, lines in facts[key].items()
                }
        if facts["kubelet"]:
            configs = facts["kubelet"]["configs"] if "host" in self.subsets else {}
            facts["kubelet"] = dict(
                facts["kubelet"],
                configs={path: text and redactor.text(text[:65536]) for path, text in configs.items()},
                api_server=redactor.text(facts["kubelet"]["api_server"] or "") or None,
            )
        if (facts.get("cluster") or {}).get("error"):
            facts["cluster"] = dict(facts["cluster"], error=redactor.text(facts["cluster"]["error"]))
        facts["unchecked"] = [dict(item, why=redactor.text(item["why"])) for item in list(self.machine.unchecked)]
        return facts

    def run(self):
        # type: () -> dict[str, Any]
        machine, started = self.machine, time.time()
        first = {
            "names": lambda: hostnames.collect(machine),
            "service": self._service,
            "system": lambda: system.collect(machine),
            "network": lambda: network.interfaces(machine),
        }  # type: dict[str, Callable[[], Any]]
        self._round(first, 1)
        self.layout.candidate_versions(self.options["installer_version"])  # stops on a tag that cannot be
        self.facts["kubelet"] = machine.attempt("kubelet", kubelet.collect, machine, self.layout, self._node_unit)
        self._round({"installer": lambda: self.layout.collect(machine, self.variables), "cloud": self._cloud}, 1)
        self._round(self._subset_jobs(), 2)
        machine.stop_commands()
        self.facts["clock"] = {"started": started, "finished": time.time()}
        return self._without_secrets()

    def public_facts(self, evidence):
        # type: (dict[str, Any]) -> dict[str, Any]
        """The part that is small and harmless enough for a fact cache."""
        if not evidence["names"]:
            raise ValueError("the host's names cannot be read: %s" % evidence["unchecked"][0]["why"])
        version = self.options["installer_version"]
        taken = self.layout.kubelet_name(evidence, self.variables, version)
        awaited = self.layout.installer_name(evidence, self.variables, version, self.master)
        components = self.options["components"]
        if components is None:
            components = self.layout.components if self.master else []
        source = evidence["names"]["fqdn_source"]
        facts = {key: evidence[key] for key in PUBLIC_FACTS if key in evidence}
        facts.update(
            installer=self.layout.name,
            raw_hostname=evidence["names"]["raw_hostname"],
            fqdn=evidence["names"]["fqdn"],
            fqdn_source=source and source["why"],
            kubelet_node_name=taken.value,
            kubelet_node_name_source=taken.origin,
            installer_node_name=awaited.value,
            installer_node_name_source=awaited.origin,
            predicted_pod_names={
                "kubelet": self.layout.pod_names(components, taken.value),
                "installer": self.layout.pod_names(components, awaited.value),
            },
        )
        return facts
