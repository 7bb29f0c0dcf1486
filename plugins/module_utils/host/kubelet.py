"""How the kubelet is set up, from its flags and config files, whether or not it runs."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ..parsers import yaml_keys
from ..text import version_numbers
from . import units

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..layouts.base import Layout
    from .machine import Machine

# Each flag that matters to us, with its key in a KubeletConfiguration or an OpenShift NodeConfig.
SETTINGS = {
    "hostname-override": "nodeName",
    "cloud-provider": None,
    "cloud-config": None,
    "cgroup-driver": "cgroupDriver",
    "fail-swap-on": "failSwapOn",
    "fail-cgroupv1": "failCgroupV1",
    "resolv-conf": "resolvConf",
    "container-runtime-endpoint": "containerRuntimeEndpoint",
    "pod-manifest-path": "staticPodPath",
    "kubeconfig": "masterKubeConfig",
    "bootstrap-kubeconfig": None,
    "cert-dir": None,
}


def settings_in(config):
    # type: (str | None) -> dict[str, str]
    arguments = yaml_keys.section(config, "kubeletArguments")
    found = {}
    for flag, key in SETTINGS.items():
        value = yaml_keys.value(arguments, flag) or (key and yaml_keys.value(config, key, top_level=True))
        if value:
            found[flag] = value
    return found


def _version(machine, argv):
    # type: (Machine, list[str]) -> str | None
    # Any other program, such as a wrapper script, might start a node in answer to --version.
    program = argv[0] if argv and os.path.basename(argv[0]) == "kubelet" else machine.which("kubelet")
    if not program:
        return None
    return ".".join(str(part) for part in version_numbers(machine.output([program, "--version"]))) or None


def _note_credentials(machine, kubeconfig):
    # type: (Machine, str) -> None
    for key in ("token", "password", "client-key-data"):
        machine.secrets.update(yaml_keys.values(kubeconfig, key))


def _api_server(machine, paths):
    # type: (Machine, list[str | None]) -> str | None
    servers = []
    for path in filter(None, paths):
        text = machine.read(path) or ""
        _note_credentials(machine, text)
        servers += yaml_keys.values(text, "server")
    return servers[0] if servers else None


def collect(machine, layout, properties):
    # type: (Machine, Layout, dict[str, str]) -> dict[str, Any]
    argv = units.command_line(machine, properties)
    flags = units.parse_flags(argv)
    configs = [path for path in layout.node_configs if machine.exists(path)][:1]
    if flags.get("config") and flags["config"] not in configs:
        configs.append(flags["config"])
    settings = {}  # type: dict[str, str]
    texts = {path: machine.read(path) for path in configs}
    for path in configs:
        settings.update(settings_in(texts[path]))
    settings.update((flag, flags[flag]) for flag in SETTINGS if flags.get(flag))
    kubeconfig = os.path.join(layout.config_dir, settings.get("kubeconfig", layout.kubeconfig))
    bootstrap = os.path.join(layout.config_dir, settings.get("bootstrap-kubeconfig", layout.bootstrap_kubeconfig))
    return {
        "settings": settings,
        "flag_names": sorted(flags),
        "configs": texts,
        "kubeconfig": kubeconfig,
        "has_kubeconfig": machine.exists(kubeconfig),
        "has_bootstrap_kubeconfig": machine.exists(bootstrap),
        "api_server": _api_server(machine, [kubeconfig, bootstrap]),
        "version": machine.attempt("kubelet version", _version, machine, argv) if layout.asks_version else None,
    }
