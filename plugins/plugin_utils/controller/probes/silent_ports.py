"""Ports that drop packets, which are to cost the run one timeout however many hosts call them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ....module_utils.model.probes import CLOSED, KUBELET, OPEN, SILENT
from ..spool import Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....module_utils.model.probes import Call

SECONDS_FOR_LATER_HOSTS = 0.5
ENOUGH_WITNESSES = 20


def _port_of(call):
    # type: (Call) -> str
    return "%(address)s %(port)d" % call


class SilentPorts:
    def __init__(self, place):
        # type: (str) -> None
        self._silent = Spool(place, "silent-ports")
        self._answering = Spool(place, "answering-ports")
        self._witnesses = Spool(place, "witnesses")

    def _add_witness(self, port, name):
        # type: (str, str) -> None
        for number in range(1, ENOUGH_WITNESSES + 1):
            if self._witnesses.claim("%s %d" % (port, number), name):
                return

    def remember(self, calls, witness):
        # type: (list[Call], str | None) -> None
        """The witness is the caller, if it is one whose failure stops the install."""
        for call in [call for call in calls if call["protocol"] == "tcp"]:
            port = _port_of(call)
            if call["outcome"] == SILENT:
                self._silent.put(port, True)
                if witness:
                    self._add_witness(port, witness)
            elif call["outcome"] in (OPEN, CLOSED) and call["purpose"] != KUBELET:  # no witness calls a kubelet
                self._answering.put(port, True)

    def sift(self, calls):
        # type: (list[Call]) -> tuple[list[Call], list[Call]]
        """The calls to make, and those to leave. Once a port has answered anybody, any caller may be at fault."""
        make = []  # type: list[Call]
        leave = []  # type: list[Call]
        for call in calls:
            port = _port_of(call)
            if call["met"] or not self._silent.get(port):
                make.append(call)
            elif self._answering.get(port) or not self._witnesses.get("%s %d" % (port, ENOUGH_WITNESSES)):
                call["seconds"] = SECONDS_FOR_LATER_HOSTS
                make.append(call)
            else:
                leave.append(call)
        return make, leave
