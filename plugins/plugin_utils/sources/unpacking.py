"""Counts what one file unpacks to, through all its layers, and stops a bomb."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

MAX_BYTES = 4 << 30
# A log shrinks 10 to 100 times, and takes a byte or more for each line. Far past either, only so much is read.
MAX_RATIO, MAX_LINES_IN_A_BYTE = 500, 10
MAX_DOUBTFUL_BYTES, MAX_DOUBTFUL_LINES = 512 << 20, 3000000


class Budget:
    def __init__(self, name):
        # type: (str) -> None
        self._name = name
        self.packed = 0
        self._unpacked = self._text = self._lines = 0

    def _refuse(self, size):
        # type: (str) -> InputError
        return InputError("%s: it unpacks to more than %s; give the logs that matter" % (self._name, size))

    def spend(self, size):
        # type: (int) -> None
        self._unpacked += size
        # A lone compressed log is cut at its own limit, just before this one.
        if self._unpacked > MAX_BYTES * 1.01:
            raise self._refuse("%d MB" % (MAX_BYTES >> 20))

    def counted(self, chunks):
        # type: (Iterable[bytes]) -> Iterator[bytes]
        for chunk in chunks:
            self.spend(len(chunk))
            if self._unpacked > MAX_RATIO * self.packed:
                self._text += len(chunk) - chunk.count(b"\0")  # logrotate's copytruncate leaves holes of any size
            self._lines += chunk.count(b"\n")
            if self._text > MAX_DOUBTFUL_BYTES:
                raise self._refuse("%d times its size" % MAX_RATIO)
            if self._lines > max(MAX_DOUBTFUL_LINES, MAX_LINES_IN_A_BYTE * self.packed):
                raise self._refuse("%d lines for each of its bytes" % MAX_LINES_IN_A_BYTE)
            yield chunk
