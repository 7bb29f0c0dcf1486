"""The container runtime that the kubelet uses, or will use."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..model import gaps
from ..text import last_line, version_numbers
from . import units
from .machine import TimedOut, Unavailable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.facts import Runtime, RuntimeDetails
    from ..parsers.systemd import Properties
    from .machine import Machine

UNITS = ["docker", "crio", "containerd"]
_SOCKETS = {"containerd": "containerd", "crio": "crio", "dockershim": "docker", "cri-dockerd": "docker"}


def _toml_value(text, key):
    # type: (str, str) -> str | None
    found = re.findall(r"^[ \t]*(?:\w+\.)*%s[ \t]*=[ \t]*([^#\n]*)" % key, text, re.MULTILINE)
    return str(found[-1].strip().strip("\"'")) if found else None


def _docker(machine, active):
    # type: (Machine, bool) -> RuntimeDetails
    if not active:
        return {}  # asking would start it, through its socket unit
    done = machine.run(["docker", "info"])
    if "permission denied" in (done.stdout + done.stderr).lower():
        machine.skip("runtime", "`docker info` needs root", gaps.NOT_PERMITTED)
        return {}
    driver = re.search(r"Cgroup Driver: (\w+)", done.stdout)
    return {
        "cgroup_driver": driver.group(1) if driver else None,
        "problem": last_line(done.stderr) if done.status else None,
    }


def _crio(machine, active):
    # type: (Machine, bool) -> RuntimeDetails
    folder = "/etc/crio/crio.conf.d/"
    paths = ["/etc/crio/crio.conf"] + [folder + name for name in machine.names_in(folder)]
    return {"cgroup_driver": _toml_value("\n".join(machine.read(path) or "" for path in paths), "cgroup_manager")}


def _containerd(machine, active):
    # type: (Machine, bool) -> RuntimeDetails
    config = machine.read_with_secrets("/etc/containerd/config.toml") or ""
    systemd = "true" in (_toml_value(config, "SystemdCgroup"), _toml_value(config, "systemd_cgroup"))
    has_imports = re.search(r"\w", _toml_value(config, "imports") or "")
    facts = {
        "cgroup_driver": "systemd" if systemd else None if has_imports else "cgroupfs",
        "cri_disabled": bool(re.search(r"\bcri[\"']", _toml_value(config, "disabled_plugins") or "")),
        "version": ".".join(str(n) for n in version_numbers(machine.output(["containerd", "--version"]))),
    }  # type: RuntimeDetails
    if active:
        plugins = machine.run(["ctr", "plugins", "ls"])
        if re.search(r"\scri\s.*\serror\s*$", plugins.stdout, re.MULTILINE):
            facts["problem"] = "its CRI plugin failed to load"
        elif plugins.status:
            machine.skip("runtime", "`ctr plugins ls` failed: " + last_line(plugins.stderr))
    return facts


def collect(machine, shown, endpoint, preferred):
    # type: (Machine, dict[str, Properties], str | None, list[str]) -> Runtime
    named = [name for word, name in _SOCKETS.items() if word in (endpoint or "").rpartition("/")[2]]
    if endpoint and (not named or "/k3s/" in endpoint):
        raise Unavailable("the runtime behind %s is not one that we know" % endpoint, gaps.UNSUPPORTED)
    name = named[0] if named else units.pick(shown, preferred) or preferred[0]
    facts = units.state(machine, name, shown.get(name, {}))
    if not facts["installed"] and endpoint and machine.exists(endpoint.replace("unix://", "")):
        raise Unavailable("%s is served by something other than the %s unit" % (endpoint, name), gaps.UNSUPPORTED)
    details = {}  # type: RuntimeDetails
    if facts["installed"]:
        ask = {"docker": _docker, "crio": _crio, "containerd": _containerd}[name]
        try:
            details = ask(machine, facts["active_state"] == "active")
        except TimedOut as error:
            machine.skip("runtime", error)
            details = {"hung": True}
    return dict(facts, **details)  # type: ignore[return-value]
