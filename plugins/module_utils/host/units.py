"""systemd units: their state, environment and command line."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import shlex
import sys

from ..text import as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .machine import Machine

PROPERTIES = (
    "Id,LoadState,ActiveState,SubState,Result,NRestarts,UnitFileState,MainPID,ExecMainStatus,Type,Job,"
    "ActiveEnterTimestampMonotonic,InactiveExitTimestampMonotonic,ExecStart,Environment,EnvironmentFile,EnvironmentFiles"
)
_RESTART = re.compile(r"hold-?off time over|Scheduled restart job")
_LIVELINESS = {"active": 0, "activating": 0, "reloading": 0, "deactivating": 0, "failed": 1}


def split_words(text):
    # type: (str) -> list[str]
    try:
        # Python 2's shlex takes only bytes.
        native = text if sys.version_info[0] > 2 else text.encode("utf-8")  # type: Any
        return [as_text(word) for word in shlex.split(native)]
    except ValueError:
        return text.split()


def parse_show(text, names):
    # type: (str, list[str]) -> dict[str, dict[str, str]]
    """Split `systemctl show` into one mapping a unit. A repeated property's values are joined by newlines."""
    units = {}
    for name, block in zip(names, text.strip().split("\n\n")):
        properties = {}  # type: dict[str, str]
        for line in block.splitlines():
            key, value = line.partition("=")[::2]
            # systemd 219 prints EnvironmentFiles in the singular.
            key = "EnvironmentFiles" if key == "EnvironmentFile" else key
            properties[key] = properties[key] + "\n" + value if key in properties else value
        units[name] = properties
    return units


def show(machine, names):
    # type: (Machine, list[str]) -> dict[str, dict[str, str]]
    argv = ["systemctl", "show", "--property=" + PROPERTIES] + [name + ".service" for name in names]
    return parse_show(machine.output(argv), names)


def is_installed(properties):
    # type: (dict[str, str]) -> bool
    return properties.get("LoadState", "not-found") != "not-found" or properties.get("ActiveState") == "active"


def pick(units, candidates):
    # type: (dict[str, dict[str, str]], list[str]) -> str | None
    """Return the candidate that is installed, and of several the one that is in use."""
    installed = [name for name in candidates if is_installed(units.get(name, {}))]
    return min(installed, key=lambda name: _LIVELINESS.get(units[name]["ActiveState"], 2)) if installed else None


def state(machine, name, properties):
    # type: (Machine, str | None, dict[str, str]) -> dict[str, Any]
    def number(key):
        # type: (str) -> int | None
        return int(properties[key]) if properties.get(key, "").isdigit() else None

    active = properties.get("ActiveState") == "active"
    uptime = float((machine.read("/proc/uptime") or "0").split()[0])
    return {
        "name": name,
        "installed": is_installed(properties),
        "load_state": properties.get("LoadState", "not-found"),
        "active_state": properties.get("ActiveState", "inactive"),
        "sub_state": properties.get("SubState", "dead"),
        "result": properties.get("Result"),
        "restarts": number("NRestarts"),
        "enabled": properties.get("UnitFileState") == "enabled",
        "main_pid": number("MainPID") or None,
        "exit_status": number("ExecMainStatus"),
        "job_queued": properties.get("Job", "").strip("0 ") != "",
        "ever_started": bool(number("InactiveExitTimestampMonotonic")),
        "active_seconds": max(0, int(uptime - (number("ActiveEnterTimestampMonotonic") or 0) / 1e6)) if active else 0,
        "start_limit_hit": properties.get("Result") in ("start-limit", "start-limit-hit"),
    }


def complete_from_journal(machine, service):
    # type: (Machine, dict[str, Any]) -> None
    """Add what `systemctl show` leaves out: restarts on systemd 219, and the start limit on recent versions."""
    if not service["installed"] or (service["restarts"] is not None and service["active_state"] != "failed"):
        return
    argv = ["journalctl", "-b", "-q", "-o", "cat", "-n", "5000", "_PID=1", "UNIT=%s.service" % service["name"]]
    lines = machine.output(argv).splitlines()
    if service["restarts"] is None:
        service["restarts"] = sum(1 for line in lines if _RESTART.search(line))
    if service["active_state"] == "failed" and any("repeated too quickly" in line for line in lines[-4:]):
        service["start_limit_hit"] = True


def parse_environment_file(text):
    # type: (str) -> dict[str, str]
    variables = {}
    for line in text.replace("\\\n", " ").splitlines():
        found = re.match(r"\s*(?:export\s+)?(\w+)=(.*)", line)
        if found:
            value = found.group(2).strip()
            quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
            variables[found.group(1)] = value[1:-1] if quoted else value
    return variables


def environment(machine, properties):
    # type: (Machine, dict[str, str]) -> dict[str, str]
    text = properties.get("Environment", "")
    # systemd 219 does not quote values that hold spaces.
    words = split_words(text) if '"' in text else re.split(r" (?=[A-Za-z_]\w*=)", text.replace("\\x20", " "))
    variables = dict(word.partition("=")[::2] for word in words if "=" in word)
    for line in properties.get("EnvironmentFiles", "").splitlines():
        variables.update(parse_environment_file(machine.read(line.partition(" (")[0]) or ""))
    return variables


def command_line(machine, properties):
    # type: (Machine, dict[str, str]) -> list[str]
    """Return the running process's arguments, or else those that the next start will have."""
    if properties.get("MainPID", "0") != "0":
        argv = (machine.read("/proc/%s/cmdline" % properties["MainPID"]) or "").split("\0")
        if any(word.startswith("--") for word in argv):
            return argv
    found = re.search(r"argv\[\]=(.*?) ; ", properties.get("ExecStart", ""))
    variables = environment(machine, properties)
    line = found.group(1) if found else ""
    return split_words(re.sub(r"\$\{?(\w+)\}?", lambda name: variables.get(name.group(1), ""), line))


def parse_flags(argv):
    # type: (list[str]) -> dict[str, str]
    flags = {}
    for word, following in zip(argv, argv[1:] + [""]):
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            if not equals:
                value = following if following and not following.startswith("-") else "true"
            flags[name.replace("_", "-")] = value
    return flags
