"""Addresses, listening ports and NetworkManager."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import re
import socket
import struct

from ..text import as_text
from .units import parse_environment_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .machine import Machine

_LISTENING = {"tcp": "0A", "udp": "07"}


def interfaces(machine):
    # type: (Machine) -> dict[str, Any]
    found = re.findall(r"^\d+: (\S+)\s+inet6? ([0-9a-f.:]+)", machine.output(["ip", "-o", "addr"]), re.MULTILINE)
    routes = [line.split() for line in (machine.read("/proc/net/route") or "").splitlines()[1:]]
    default = next((route[0] for route in routes if route[1] == route[7] == "00000000"), None)
    return {
        "addresses": [address for device, address in found if device != "lo"],
        "default_interface": default,
        "default_address": next((address for device, address in found if device == default), None),
    }


def _address(hexadecimal):
    # type: (str) -> str
    packed = b"".join(struct.pack("=I", int(hexadecimal[at : at + 8], 16)) for at in range(0, len(hexadecimal), 8))
    return socket.inet_ntop(socket.AF_INET if len(packed) == 4 else socket.AF_INET6, packed)


def _holders(inodes):
    # type: (set[str]) -> dict[str, dict[str, Any]]
    holders = {}  # type: dict[str, dict[str, Any]]
    for pid in filter(str.isdigit, os.listdir("/proc") if inodes else []):
        try:
            descriptors = ["/proc/%s/fd/%s" % (pid, fd) for fd in os.listdir("/proc/%s/fd" % pid)]
            for inode in inodes.intersection(_link(path) for path in descriptors):
                with open("/proc/%s/comm" % pid, "rb") as comm:
                    holders[inode] = {"process": as_text(comm.read()).strip(), "pid": int(pid)}
        except EnvironmentError:
            continue  # it has ended, or is another user's
    return holders


def _link(path):
    # type: (str) -> str
    try:
        return os.readlink(path)
    except OSError:
        return ""


def listeners(machine, ports):
    # type: (Machine, list[int]) -> list[dict[str, Any]]
    """List who listens on the given ports. The process is None where we may not see it."""
    sockets = {}  # type: dict[str, dict[str, Any]]
    for table in ("tcp", "tcp6", "udp", "udp6"):
        for line in (machine.read("/proc/net/" + table) or "").splitlines()[1:]:
            row = line.split()
            if len(row) > 9 and row[3] == _LISTENING[table[:3]] and int(row[1][-4:], 16) in ports:
                listener = {"protocol": table[:3], "address": _address(row[1][:-5]), "port": int(row[1][-4:], 16)}
                sockets["socket:[%s]" % row[9]] = dict(listener, process=None, pid=None)
    for inode, holder in _holders(set(sockets)).items():
        sockets[inode].update(holder)
    return sorted(sockets.values(), key=lambda listener: (listener["port"], listener["protocol"]))


def network_manager(machine, state, interface):
    # type: (Machine, dict[str, Any], str | None) -> dict[str, Any]
    ifcfg_path = "/etc/sysconfig/network-scripts/ifcfg-%s" % interface
    ifcfg = parse_environment_file(machine.read(ifcfg_path) or "")
    managed = None
    if state["active_state"] == "active" and interface:
        devices = machine.attempt("NetworkManager", machine.output, ["nmcli", "-t", "-f", "DEVICE,STATE", "device"])
        managed = None if devices is None else "%s:unmanaged" % interface not in devices.splitlines()
    return {
        "installed": state["installed"],
        "active": state["active_state"] == "active",
        "manages_interface": managed,
        "ifcfg": ifcfg_path,
        "turned_off": [key for key in ("NM_CONTROLLED", "PEERDNS") if ifcfg.get(key, "").lower() in ("no", "false")],
    }


def split_endpoint(endpoint, default_port=443):
    # type: (str, int) -> tuple[str, int]
    """Return the host and port of a URL or of HOST:PORT."""
    found = re.match(r"(?:\w+://)?(?:[^/]*@)?(?:\[([^\]]*)\]|([^:/]*))(?::([0-9]{1,5}))?", endpoint)
    bracketed, plain, port = found.groups() if found else ("", "", "")
    return bracketed or plain or "", int(port or default_port)


def connect(machine, endpoint):
    # type: (Machine, str) -> dict[str, Any]
    """Open a TCP connection to the API, to see whether the way is clear."""
    try:
        socket.create_connection(split_endpoint(endpoint), min(machine.timeout, 5)).close()
    except socket.gaierror:
        outcome = "name does not resolve"
    except socket.timeout:
        outcome = "timed out"
    except EnvironmentError as error:
        outcome = as_text(error.strerror or error).lower()
    else:
        outcome = "open"
    return {"endpoint": "%s:%d" % split_endpoint(endpoint), "outcome": outcome}
