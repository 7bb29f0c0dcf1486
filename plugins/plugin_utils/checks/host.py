"""Ports, proxies, disks and config files."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import socket
import struct

import yaml

from ...module_utils.host.resolver import is_address
from .casebook import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .case import Case, Host

FULL_MB = 100
# The kubelet starts to evict at 10 % free. Only a disk that is also small in absolute terms is worth a warning.
LOW_SHARE, LOW_MB = 0.1, 5000


def _ports(case, host):
    # type: (Case, Host) -> None
    needed = case.installer.ports(host.roles, host.variables, host.facts)
    listeners = [listener for listener in host.facts["ports"] if listener["port"] in needed]
    # Where the cluster's own program listens, whoever shares the port does so on another address.
    in_use = {listener["port"] for listener in listeners if listener["process"] in needed[listener["port"]].owners}
    for listener in listeners:
        port = needed[listener["port"]]
        if listener["port"] in in_use or not port.conflicts_with(listener):
            continue
        if listener["process"] is None and (host.is_running or listener["port"] in (53, 2379, 2380)):
            case.skip(host.name, "only root can see who holds port %d" % listener["port"])
            continue
        holder = "%(process)s (pid %(pid)s)" % listener if listener["process"] else "Another process"
        proof = [
            fact("/proc/net/" + listener["protocol"], "%s:%d %s" % (listener["address"], listener["port"], holder))
        ]
        values = {"holder": holder, "port": listener["port"], "protocol": listener["protocol"].upper()}
        seen = case.observe("port-in-use", "held", host.name, proof, purpose=port.purpose, **values)
        seen.predicted = host.is_well


def _in_network(address, network):
    # type: (str, str) -> bool
    found = re.match(r"([0-9]{1,3}(?:\.[0-9]{1,3}){3})/([0-9]|[12][0-9]|3[0-2])$", network)
    if not found:
        return False
    try:
        one, other = [struct.unpack("!I", socket.inet_aton(text))[0] for text in (address, found.group(1))]
    except EnvironmentError:
        return False
    return bool((one ^ other) >> (32 - int(found.group(2))) == 0)


def bypasses_proxy(target, no_proxy):
    # type: (str, str) -> bool
    """Apply NO_PROXY as Go and the Kubernetes clients do."""
    if target == "localhost" or target.startswith("127."):
        return True
    for entry in (re.sub(r":[0-9]+$", "", part.strip().lower()) for part in no_proxy.split(",")):
        suffix = "." + entry.lstrip("*.")
        if entry in ("*", target) or (is_address(target) and _in_network(target, entry)):
            return True
        if entry and ("." + target).endswith(suffix):
            return True
    return False


def _proxies(case, host):
    # type: (Case, Host) -> None
    for setting in case.installer.proxy_settings(host):
        caught = [
            name for name in case.installer.api_names(case, host) if not bypasses_proxy(name, setting["no_proxy"])
        ]
        if caught:
            proof = [fact(setting["source"], "HTTPS_PROXY=%(proxy)s NO_PROXY=%(no_proxy)s" % setting)]
            case.predict("proxy", "setting", host.name, proof, target=",".join(caught), **setting)


def _disks(case, host):
    # type: (Case, Host) -> None
    for path, disk in sorted(host.facts["system"]["disks"].items()):
        free, size = disk["free_mb"], disk["size_mb"]
        if free < min(LOW_MB, size * LOW_SHARE):
            proof = [fact("df " + path, "%d MB free of %d MB" % (free, size))]
            seen = case.observe("disk-pressure", "full", host.name, proof, path=path, free=free, size=size)
            seen.severity = "error" if free < FULL_MB else "warning"
            seen.predicted = host.is_well


def yaml_problem(text):
    # type: (str) -> dict[str, Any] | None
    try:
        depth = 0
        for event in yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > 100:
                return {"line": 1, "problem": "it is nested more than 100 deep"}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        return {
            "line": mark.line + 1 if mark else 1,
            "problem": getattr(error, "problem", "it holds control characters"),
        }
    return None


def _configs(case, host):
    # type: (Case, Host) -> None
    for path, text in sorted(host.facts["kubelet"]["configs"].items()):
        problem = text and yaml_problem(text)
        if problem:
            proof = [fact(path, problem["problem"], problem["line"])]
            seen = case.observe("config-invalid", "syntax", host.name, proof, path=path, **problem)
            seen.predicted = host.is_running


def check(case):
    # type: (Case) -> None
    for host in case.having(case.hosts, "ports"):
        _ports(case, host)
    for host in case.having(case.nodes, "proxies"):
        _proxies(case, host)
    for host in case.having(case.hosts, "system"):
        _disks(case, host)
    for host in case.having(case.nodes, "kubelet"):
        _configs(case, host)
