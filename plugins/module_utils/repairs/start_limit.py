"""Starts a unit that has hit its start limit."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from ..host import repair_log, units
from ..host.machine import Unavailable
from ..text import shell_quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host.machine import Machine

# A kubelet can report that it is ready, and die a moment later.
SECONDS_TO_STAY_UP = 10


def undo_command(name):
    # type: (str) -> str
    return "systemctl stop " + shell_quote(name)


def start_again(machine, name, wait):
    # type: (Machine, str, int) -> None
    record = repair_log.begin("start-limit", "clear the start limit, and start " + name, undo_command(name))
    try:
        _start_and_watch(machine, name, wait)
    except Unavailable:
        repair_log.end(record, repair_log.FAILED)
        raise
    repair_log.end(record)


def _start_and_watch(machine, name, wait):
    # type: (Machine, str, int) -> None
    machine.output(["systemctl", "reset-failed", name])
    machine.output(["systemctl", "start", "--no-block", name])
    deadline = time.time() + wait
    while time.time() < deadline:
        time.sleep(1)
        state = units.state(machine, name, units.show(machine, [name])[name])
        if state["active_state"] == "active" and state["active_seconds"] >= min(SECONDS_TO_STAY_UP, wait - 2):
            return
        if state["active_state"] == "failed" or state["sub_state"] == "auto-restart":
            raise Unavailable("%s failed again, so its cause is not gone" % name)
    raise Unavailable("%s was not up after %d s" % (name, wait))
