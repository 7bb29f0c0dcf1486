"""Sets the hostname so that it lasts: in the kernel, in /etc/hostname, and against cloud-init."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import re
import shutil
import tempfile
import time

from ..text import as_text, shell_quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..host.machine import Machine

CLOUD_INIT_FOLDER = "/etc/cloud/cloud.cfg.d"
CLOUD_INIT_FILE = CLOUD_INIT_FOLDER + "/99-nodedoctor-hostname.cfg"
RHEL_NETWORK_FILE = "/etc/sysconfig/network"


def _wanted_files(machine, name):
    # type: (Machine, str) -> dict[str, str]
    files = {"/etc/hostname": name + "\n"}
    if machine.exists("/etc/cloud"):
        files[CLOUD_INIT_FILE] = (
            "# Written by nodedoctor: the node's name must not change at boot.\npreserve_hostname: true\n"
        )
    network = machine.read(RHEL_NETWORK_FILE) or ""
    if re.search(r"(?m)^HOSTNAME=", network):
        files[RHEL_NETWORK_FILE] = re.sub(r"(?m)^HOSTNAME=.*", "HOSTNAME=" + name, network)
    return files


class Renaming:
    def __init__(self, machine, name):
        # type: (Machine, str) -> None
        self._machine = machine
        self._name = name
        self._before = as_text(os.uname()[1])
        wanted = _wanted_files(machine, name)
        self._changes = [
            (path, machine.read(path), wanted[path]) for path in sorted(wanted) if machine.read(path) != wanted[path]
        ]
        self._suffix = time.strftime(".nodedoctor-%Y%m%d-%H%M%S~")

    @property
    def is_needed(self):
        # type: () -> bool
        return bool(self._changes) or self._before != self._name

    def diff(self):
        # type: () -> list[dict[str, Any]]
        changes = self._changes + [("hostname", self._before + "\n", self._name + "\n")]
        return [
            {"before_header": path, "after_header": path, "before": old or "", "after": new}
            for path, old, new in changes
        ]

    def undo_command(self):
        # type: () -> str
        steps = ["hostnamectl set-hostname " + shell_quote(self._before)]
        steps += [
            "rm " + path if old is None else "cp %s%s %s" % (path, self._suffix, path) for path, old, _ in self._changes
        ]
        return " && ".join(steps)

    def apply(self, move_into_place):
        # type: (Any) -> None
        for path, old, new in self._changes:
            folder = os.path.dirname(path)
            if old is not None:
                shutil.copy2(path, path + self._suffix)
            elif not os.path.isdir(folder):
                os.makedirs(folder)
            descriptor, draft = tempfile.mkstemp(dir=folder)
            with os.fdopen(descriptor, "wb") as stream:
                stream.write(new.encode("utf-8"))
            move_into_place(draft, path)
        # hostnamectl also tells NetworkManager. It needs D-Bus, and leaves the kernel alone if the file already agrees.
        self._machine.attempt("hostnamectl", self._machine.run, ["hostnamectl", "set-hostname", self._name])
        if as_text(os.uname()[1]) != self._name:
            self._machine.output(["hostname", self._name])
