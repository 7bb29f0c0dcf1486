"""Addresses, NetworkManager, and the way to the API."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import socket

from ..model.facts import NO_ANSWER, NO_SUCH_NAME, OPEN
from ..parsers import addresses
from ..parsers.systemd import parse_environment_file
from ..text import as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.facts import Connection, Network, NetworkManager, Service
    from .machine import Machine

split_endpoint = addresses.split_endpoint


_NO = ("no", "n", "false", "f", "0")  # as NetworkManager reads an ifcfg file


def interfaces(machine):
    # type: (Machine) -> Network
    found = re.findall(r"^\d+: (\S+)\s+inet6? ([0-9a-f.:]+)", machine.output(["ip", "-o", "addr"]), re.MULTILINE)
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


def connect(machine, endpoint):
    # type: (Machine, str) -> Connection
    """Open a TCP connection to the API, to see whether the way is clear."""
    host, port = split_endpoint(endpoint)
    try:
        machine.connect(host, port, min(machine.timeout, 5)).close()
    except socket.gaierror:
        outcome = NO_SUCH_NAME
    except socket.timeout:
        outcome = NO_ANSWER
    except EnvironmentError as error:
        outcome = as_text(error.strerror or error).lower()
    else:
        outcome = OPEN
    return {"endpoint": addresses.host_and_port(endpoint), "outcome": outcome}
