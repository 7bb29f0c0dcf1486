"""Addresses and NetworkManager."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..parsers.systemd import parse_environment_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.facts import Network, NetworkManager, Service
    from .machine import Machine


_NO = ("no", "n", "false", "f", "0")  # as NetworkManager reads an ifcfg file


def interfaces(machine):
    # type: (Machine) -> Network
    found = re.findall(r"^\d+: (\S+)\s+inet6? ([0-9a-f.:]+)", machine.output_once(["ip", "-o", "addr"]), re.MULTILINE)
    routes = [line.split() for line in (machine.read("/proc/net/route") or "").splitlines()[1:]]
    default = next((route[0] for route in routes if route[1] == route[7] == "00000000"), None)
    return {
        "addresses": [address for device, address in found if device != "lo"],
        "default_interface": default,
        "default_address": next((address for device, address in found if device == default), None),
    }


def network_manager(machine, state, interface):
    # type: (Machine, Service, str | None) -> NetworkManager
    ifcfg_path = "/etc/sysconfig/network-scripts/ifcfg-%s" % interface
    ifcfg = parse_environment_file(machine.read(ifcfg_path) or "", by_a_shell=True)
    managed = None
    if state["active_state"] == "active" and interface:
        devices = machine.attempt("NetworkManager", machine.output, ["nmcli", "-t", "-f", "DEVICE,STATE", "device"])
        managed = None if devices is None else "%s:unmanaged" % interface not in devices.splitlines()
    return {
        "installed": state["installed"],
        "active": state["active_state"] == "active",
        "manages_interface": managed,
        "ifcfg": ifcfg_path,
        "turned_off": [key for key in ("NM_CONTROLLED", "PEERDNS") if ifcfg.get(key, "").lower() in _NO],
    }
