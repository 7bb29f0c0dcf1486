"""Calls other hosts' ports while it listens for their calls. It all happens in this process, and ends with it."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import errno
import os
import select
import socket
import struct
import time

from ..model.probes import CLOSED, OPEN, REJECTED, SILENT
from ..text import as_text
from .lifeline import Lifeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..model.probes import Call, Meeting, Post

PAUSE = 0.1
# Linux's numbers, for which Python has no names.
_IP_MTU_DISCOVER, _IP_RECVERR, _IPV6_RECVERR, _MSG_ERRQUEUE = 10, 11, 25, 0x2000


def caller(name, size):
    # type: (str, int) -> str
    return "%s %d" % (name, size)


def _socket(ipv6, protocol):
    # type: (bool, str) -> socket.socket
    kind = socket.SOCK_STREAM if protocol == "tcp" else socket.SOCK_DGRAM
    made = socket.socket(socket.AF_INET6 if ipv6 else socket.AF_INET, kind)
    made.setblocking(False)
    return made


def _was_told_by_icmp(connection):
    # type: (socket.socket) -> bool
    """A firewall's "port unreachable" reads as a refusal too. Newer kernels keep the message that said it."""
    try:
        connection.recv(1, _MSG_ERRQUEUE)
    except EnvironmentError:
        return False
    return True


class _Room:
    def __init__(self, meeting):
        # type: (Meeting) -> None
        self._meeting = meeting
        self._token = meeting["token"].encode("ascii")
        self._poll = select.poll()
        self._watched = {}  # type: dict[int, tuple[socket.socket, Callable[[], None]]]
        self._waiting = dict(enumerate(meeting["calls"]))
        self._lines = {}  # type: dict[int, socket.socket]

    def _watch(self, connection, event, handler):
        # type: (socket.socket, int, Callable[[], None]) -> None
        self._watched[connection.fileno()] = (connection, handler)
        self._poll.register(connection, event)

    def _close(self, connection):
        # type: (socket.socket) -> None
        if self._watched.pop(connection.fileno(), None):
            self._poll.unregister(connection)
        connection.close()

    def _hear(self, post, message):
        # type: (Post, bytes) -> bool
        token, _, name = message.partition(b"\n")[0].partition(b" ")
        heard = post["heard"]
        if token != self._token or heard is None or as_text(name) not in post["callers"]:
            return False
        heard += [] if as_text(name) in heard else [as_text(name)]
        return True

    def _answer(self, post, listener):
        # type: (Post, socket.socket) -> None
        if post["protocol"] == "udp":
            message, sender = listener.recvfrom(1 << 16)
            if self._hear(post, message):
                listener.sendto(self._token, sender)
            return
        connection = listener.accept()[0]
        # Closed with a reset, it leaves no TIME_WAIT on a port that the install is about to use.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

        def read():
            # type: () -> None
            try:
                self._hear(post, connection.recv(1024))
            finally:
                self._close(connection)

        self._watch(connection, select.POLLIN, read)

    def _listen(self, post):
        # type: (Post) -> None
        listener = _socket(post["ipv6"], post["protocol"])
        try:
            if post["protocol"] == "tcp":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(("", post["port"]))
            if post["protocol"] == "tcp":
                listener.listen(64)
        except EnvironmentError:
            listener.close()
            post["heard"] = None
        else:
            post["heard"] = []
            self._watch(listener, select.POLLIN, lambda: self._answer(post, listener))

    def _greeting(self, call):
        # type: (Call) -> bytes
        line = self._token + b" " + caller(self._meeting["name"], call["size"]).encode("utf-8") + b"\n"
        return line.ljust(call["size"] - (48 if ":" in call["address"] else 28), b".")

    def _end(self, number, outcome, why=""):
        # type: (int, str, str) -> None
        call = self._waiting[number]
        call["outcome"], call["why"] = outcome, why
        if number in self._lines:
            self._close(self._lines.pop(number))
        if outcome != CLOSED or not call["met"]:  # the other host may not be listening yet
            del self._waiting[number]

    def _fail(self, number, code):
        # type: (int, int | None) -> None
        is_refusal = code == errno.ECONNREFUSED
        if is_refusal and (self._waiting[number]["protocol"] == "udp" or not _was_told_by_icmp(self._lines[number])):
            self._end(number, CLOSED, "connection refused")
        else:
            self._end(number, REJECTED, "port unreachable" if is_refusal else os.strerror(code or errno.EIO).lower())

    def _answered(self, number):
        # type: (int) -> None
        call, line = self._waiting[number], self._lines[number]
        code = line.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)
        if code:
            self._fail(number, code)
            return
        try:
            if call["protocol"] == "tcp" and call["met"]:
                line.send(self._greeting(call))
        finally:
            self._end(number, OPEN)

    def _dial(self, number):
        # type: (int) -> None
        call = self._waiting[number]
        ipv6, is_tcp = ":" in call["address"], call["protocol"] == "tcp"
        try:
            if number not in self._lines:
                line = self._lines[number] = _socket(ipv6, call["protocol"])
                if is_tcp:
                    level = (socket.IPPROTO_IPV6, _IPV6_RECVERR) if ipv6 else (socket.IPPROTO_IP, _IP_RECVERR)
                    line.setsockopt(level[0], level[1], 1)
                elif not ipv6:  # like the kernel's VXLAN, let routers fragment
                    line.setsockopt(socket.IPPROTO_IP, _IP_MTU_DISCOVER, 0)
                self._watch(line, select.POLLOUT if is_tcp else select.POLLIN, lambda: self._answered(number))
                line.connect((call["address"], call["port"]))
            if not is_tcp:
                self._lines[number].send(self._greeting(call))
        except EnvironmentError as error:
            if number not in self._lines:
                raise
            if error.errno not in (errno.EINPROGRESS, errno.EAGAIN, errno.ENOBUFS):
                self._fail(number, error.errno)

    def _serve(self, until):
        # type: (float) -> None
        for descriptor, _ in self._poll.poll(max(0, 1000 * (until - time.time()))):
            try:
                if descriptor in self._watched:
                    self._watched[descriptor][1]()
            except EnvironmentError:
                continue  # a caller that has gone again

    def _is_over(self, spent):
        # type: (float) -> bool
        unheard = any(
            post["heard"] is not None and len(post["heard"]) < len(post["callers"]) for post in self._meeting["posts"]
        )
        return not self._waiting and (not unheard or spent > self._meeting["seconds"])

    def run(self):
        # type: () -> None
        started = next_round = time.time()
        lifeline = Lifeline()
        try:
            for post in self._meeting["posts"]:
                self._listen(post)
            while not self._is_over(time.time() - started):
                if time.time() >= next_round:
                    next_round = time.time() + PAUSE
                    for number, call in list(self._waiting.items()):
                        if time.time() - started < call["seconds"]:
                            self._dial(number)
                        else:
                            self._end(number, call.get("outcome", SILENT), call.get("why", "no answer"))
                            self._waiting.pop(number, None)
                self._serve(next_round)
                lifeline.check()
        finally:
            for connection, _ in list(self._watched.values()):
                connection.close()


def attend(meeting):
    # type: (Meeting) -> float
    """Fill in each call's outcome and whom each post heard. Return how long the posts were open."""
    started = time.time()
    _Room(meeting).run()
    return time.time() - started
