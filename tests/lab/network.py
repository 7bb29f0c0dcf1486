"""The lab's switch: a namespace with a bridge, a DNS server and no uplink."""

import os
import re
import signal
import subprocess

from lab.waiting import wait_for

SUBNET = "10.77.0"
HUB_ADDRESS = f"{SUBNET}.1"
DOMAIN = "lab.test"

FENCE = f"""
table inet fence {{
  chain out {{
    type filter hook output priority 0
    ip daddr {{ {SUBNET}.0/24, 127.0.0.0/8 }} accept
    oifname lo accept
    counter reject
  }}
}}
"""


class Namespace:
    """A fenced network namespace that lasts as long as the process that holds it."""

    def __init__(self, spawn):
        self.pid = spawn(["unshare", "--net", "sleep", "infinity"]).pid
        ours = os.readlink("/proc/self/ns/net")
        wait_for("a network namespace", lambda: os.readlink(f"/proc/{self.pid}/ns/net") != ours, pause=0.005)
        self.enter = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]
        self.run("nft", "-f", "-", stdin=FENCE)
        self.run("sysctl", "-qw", "net.ipv4.ip_forward=0", "net.ipv6.conf.default.disable_ipv6=1")
        self.ip("link set lo up")

    def run(self, *argv, stdin=""):
        return subprocess.run([*self.enter, *argv], input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout

    def ip(self, *commands):
        self.run("ip", "-batch", "-", stdin="\n".join(commands))

    def packets_aimed_outside(self):
        return int(re.search(r"counter packets (\d+)", self.run("nft", "list", "table", "inet", "fence"))[1])


class Network:
    def __init__(self, state, spawn):
        self._spawn = spawn
        self._records = {}
        self._records_file = state / "dns-records"
        self._records_file.touch()
        self.hub = Namespace(spawn)
        self.hub.ip(
            "link add br0 address 02:77:00:00:00:01 type bridge mcast_snooping 0",
            f"addr add {HUB_ADDRESS}/24 dev br0",
            "link set br0 up",
        )
        self._dns = spawn([
            *self.hub.enter, "dnsmasq", "--keep-in-foreground", "--conf-file=/dev/null", "--no-resolv",
            "--no-hosts", f"--addn-hosts={self._records_file}", f"--address=/wild.test/{SUBNET}.250",
            "--local=/#/", "--bind-interfaces", f"--listen-address={HUB_ADDRESS}", "--pid-file=",
            "--user=root", "--log-facility=-",
        ])  # fmt: skip
        wait_for("DNS", lambda: f"{HUB_ADDRESS}:53" in self.hub.run("ss", "-lnu"), pause=0.02)

    def attach(self, number, address):
        namespace = Namespace(self._spawn)
        self.hub.ip(
            f"link add v{number} type veth peer name eth0 netns {namespace.pid}",
            f"link set v{number} master br0 up",
        )
        # The default route is a dead end. Installers only need one to exist.
        namespace.ip(f"addr add {address}/24 dev eth0", "link set eth0 up", f"route add default via {HUB_ADDRESS}")
        return namespace

    def set_record(self, name, address):
        """Publish a name, or withdraw it with None."""
        self._records[name] = address
        self._records_file.write_text("".join(f"{ip} {host}\n" for host, ip in self._records.items() if ip))
        self._dns.send_signal(signal.SIGHUP)
