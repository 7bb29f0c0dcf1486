"""The kernel and the machine: cgroups, swap, modules, disks and identity."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from .units import parse_environment_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .machine import Machine

KERNEL_SETTINGS = ["net/ipv4/ip_forward", "net/bridge/bridge-nf-call-iptables"]


def _cloud_vendor(machine):
    # type: (Machine) -> str | None
    vendor, product, version = [
        (machine.read("/sys/class/dmi/id/" + name) or "").strip()
        for name in ("sys_vendor", "product_name", "product_version")
    ]
    if vendor == "Google":
        return "gce"
    if vendor == "Amazon EC2" or version.endswith(".amazon"):
        return "aws"
    return "openstack" if "OpenStack" in product else None


def _disks():
    # type: () -> dict[str, dict[str, int]]
    disks = {}
    for path in ("/", "/var", "/var/lib", "/var/lib/docker", "/var/lib/containerd", "/var/lib/etcd"):
        if os.path.ismount(path):
            usage = os.statvfs(path)
            if usage.f_blocks and not usage.f_flag & 1:  # a read-only root is always full
                free, size = [blocks * usage.f_frsize >> 20 for blocks in (usage.f_bavail, usage.f_blocks)]
                disks[path] = {"free_mb": free, "size_mb": size}
    return disks


def collect(machine):
    # type: (Machine) -> dict[str, Any]
    unified = machine.read("/sys/fs/cgroup/cgroup.controllers")
    rows = [line.split() for line in (machine.read("/proc/cgroups") or "").splitlines()[1:]]
    settings = {name: machine.read("/proc/sys/" + name) for name in KERNEL_SETTINGS}
    return {
        "is_root": os.geteuid() == 0,
        "machine_id": (machine.read("/etc/machine-id") or "").strip() or None,
        "distribution": parse_environment_file(machine.read("/etc/os-release") or "").get("ID"),
        "cloud_vendor": _cloud_vendor(machine),
        "cgroup_version": 1 if unified is None else 2,
        "cgroup_controllers": [row[0] for row in rows if row[-1] == "1"] if unified is None else unified.split(),
        "swap": [line.split()[0] for line in (machine.read("/proc/swaps") or "").splitlines()[1:]],
        "kernel_settings": {name: value and value.strip() for name, value in settings.items()},
        "disks": _disks(),
    }
