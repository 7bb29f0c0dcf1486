"""What the host's resolver answers."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import binascii
import functools
import os

from ..parsers.addresses import is_address
from ..parsers.resolver_files import encoding_problem, parse_hosts, parse_resolv_conf
from .machine import TimedOut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.facts import Dns, HostsLine, Lookup
    from .machine import Machine


def _addresses(machine, name, source=None):
    # type: (Machine, str, str | None) -> list[str]
    argv = ["getent"] + (["-s", source] if source else []) + ["ahosts", "--", name]
    # glibc gives up on a silent server after 10 s, and then reports an unknown name. Stop before that.
    done = machine.run(argv, timeout=min(machine.timeout, 8))
    return sorted({line.split()[0] for line in done.stdout.splitlines() if line.strip()})


def _look_up(machine, name, hosts):
    # type: (Machine, str, list[HostsLine]) -> Lookup
    entry = next((entry for entry in hosts if name.lower() in [alias.lower() for alias in entry["names"]]), None)
    answer = {"addresses": None, "dns": None, "hosts_entry": entry}  # type: Lookup
    try:
        answer["addresses"] = _addresses(machine, name)
        answer["dns"] = _addresses(machine, name, "dns")
    except TimedOut as error:
        machine.skip("DNS lookup of %s" % name, error)
    return answer


def _wildcard(machine, domain):
    # type: (Machine, str) -> list[str]
    label = binascii.hexlify(os.urandom(6)).decode("ascii")
    return _addresses(machine, "nodedoctor-%s.%s." % (label, domain), "dns")


def look_up(machine, names):
    # type: (Machine, list[str]) -> Dns
    hosts_text = machine.read("/etc/hosts") or ""
    hosts = parse_hosts(hosts_text)
    resolv_text = machine.read("/etc/resolv.conf")
    conf = parse_resolv_conf(resolv_text or "")
    wanted = {name for name in names if name and not is_address(name)}
    lookups = dict.fromkeys(wanted)  # type: dict[str, Lookup | None]
    wildcards = dict.fromkeys(conf["search"][:6])  # type: dict[str, list[str] | None]

    def look_up_name(name):
        # type: (str) -> None
        lookups[name] = _look_up(machine, name, hosts)

    def try_domain(domain):
        # type: (str) -> None
        wildcards[domain] = _wildcard(machine, domain)

    jobs = {"DNS lookup of " + name: functools.partial(look_up_name, name) for name in wanted}
    jobs.update(("wildcard DNS in " + domain, functools.partial(try_domain, domain)) for domain in wildcards)
    machine.attempt_together(jobs, 2 * machine.timeout)
    return {
        "resolv_conf": conf,
        "hosts_problem": encoding_problem(hosts_text),
        "lookups": dict(lookups),
        "wildcards": dict(wildcards),
    }
