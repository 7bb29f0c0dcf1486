"""Name resolution: the files that steer it, and what it answers."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import binascii
import functools
import os
import re

from .machine import TimedOut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .machine import Machine


def is_address(name):
    # type: (str) -> bool
    return ":" in name or bool(re.match(r"[0-9]{1,3}(\.[0-9]{1,3}){3}$", name))


def is_loopback(address):
    # type: (str) -> bool
    return address.startswith("127.") or address in ("::1", "0.0.0.0")


def _encoding_problem(text):
    # type: (str) -> str | None
    if "\0" in text:
        return "is not plain text (UTF-16?), so glibc reads nothing from it"
    first = text.partition("\n")[0]
    if first.encode("utf-8").startswith(b"\xef\xbb\xbf") and first[1:].strip()[:1] not in ("", "#"):
        return "starts with a byte order mark, so glibc ignores its first line"
    return None


def parse_hosts(text):
    # type: (str) -> list[dict[str, Any]]
    entries = []
    for number, line in enumerate(text.split("\n"), 1):
        words = line.partition("#")[0].split()
        if len(words) > 1 and re.match(r"[0-9a-fA-F:.]+$", words[0]):
            entries.append({"line": number, "address": words[0], "names": words[1:], "text": " ".join(words)})
    return entries


def parse_resolv_conf(text):
    # type: (str) -> dict[str, Any]
    """Read as glibc does: keywords start a line, the last search list wins, and a CR is part of a word."""
    conf = {"nameservers": [], "search": [], "problem": _encoding_problem(text)}  # type: dict[str, Any]
    for line in text.split("\n"):
        words = re.split(r"[ \t]+", line.rstrip(" \t"))
        if words[0] not in ("nameserver", "search", "domain") or len(words) < 2:
            continue
        if words[-1].endswith("\r") and (words[0] != "nameserver" or len(words) == 2):
            conf["problem"] = "has Windows line endings, which glibc reads as part of each address and domain"
        elif words[0] == "nameserver":
            conf["nameservers"].append(words[1])
        else:
            conf["search"] = [word.rstrip(".") for word in words[1:] if re.match(r"[\w.-]*\w\.?$", word)]
    return conf


def _addresses(machine, name, source=None):
    # type: (Machine, str, str | None) -> list[str]
    argv = ["getent"] + (["-s", source] if source else []) + ["ahosts", "--", name]
    # glibc gives up on a silent server after 10 s, and then reports an unknown name. Stop before that.
    done = machine.run(argv, timeout=min(machine.timeout, 8))
    return sorted({line.split()[0] for line in done.stdout.splitlines() if line.strip()})


def _look_up(machine, name, hosts):
    # type: (Machine, str, list[dict[str, Any]]) -> dict[str, Any]
    entry = next((entry for entry in hosts if name.lower() in [alias.lower() for alias in entry["names"]]), None)
    answer = {"addresses": None, "dns": None, "hosts_entry": entry}  # type: dict[str, Any]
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
    # type: (Machine, list[str]) -> dict[str, Any]
    hosts_text = machine.read("/etc/hosts") or ""
    hosts = parse_hosts(hosts_text)
    resolv_text = machine.read("/etc/resolv.conf")
    conf = parse_resolv_conf(resolv_text or "")
    wanted = {name for name in names if name and not is_address(name)}
    jobs = {}  # type: dict[str, Any]
    for name in wanted:
        jobs["DNS lookup of " + name] = functools.partial(_look_up, machine, name, hosts)
    for domain in conf["search"][:6]:
        jobs["wildcard DNS in " + domain] = functools.partial(_wildcard, machine, domain)
    answers = machine.attempt_together(jobs, 2 * machine.timeout)
    return {
        "resolv_conf": conf,
        "hosts_problem": _encoding_problem(hosts_text),
        "lookups": {name: answers["DNS lookup of " + name] for name in wanted},
        "wildcards": {domain: answers["wildcard DNS in " + domain] for domain in conf["search"][:6]},
    }
