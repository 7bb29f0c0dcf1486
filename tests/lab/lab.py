"""A lab: its hosts, its network, and the promise that all of it goes away."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from lab.host import Host
from lab.network import Network


class Lab:
    def __init__(self):
        self.state = Path(tempfile.mkdtemp(prefix="ndlab-", dir="/var/tmp"))
        self._janitor = subprocess.Popen(
            [sys.executable, "-I", Path(__file__).with_name("janitor.py"), self.state],
            stdin=subprocess.PIPE, text=True, start_new_session=True,
        )  # fmt: skip
        self._children = []
        self.hosts = []
        self.ssh_key = self.state / "key"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.ssh_key], check=True)
        self.network = Network(self.state, self.spawn)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._janitor.communicate()
        for child in self._children:
            child.wait()

    def clear_away(self, **item):
        print(json.dumps(item), file=self._janitor.stdin, flush=True)

    def spawn(self, argv):
        with open(self.state / "console.log", "ab") as log:
            child = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)
        self.clear_away(pid=child.pid)
        self._children.append(child)
        return child

    def boot(self, count=1, hostname=None):
        """Add hosts h1.lab.test, h2.lab.test and so on, each with its record in DNS."""
        first = len(self.hosts) + 1
        added = [Host(self, number, hostname) for number in range(first, first + count)]
        self.hosts += added
        for host in added:
            self.network.set_record(host.name, host.address)
        for host in added:
            host.wait_until_booted()
        return added

    def packets_aimed_outside(self):
        namespaces = [self.network.hub, *(host.namespace for host in self.hosts)]
        return sum(namespace.packets_aimed_outside() for namespace in namespaces)
