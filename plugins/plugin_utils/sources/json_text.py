"""Reads JSON a value at a time, so that a file of any size needs memory for only one."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import codecs
import json

from .streams import chunks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from typing import IO

LOOKAHEAD = 64 << 10


class TooLong(ValueError):
    pass


class Cursor:
    def __init__(self, stream):
        # type: (IO[bytes]) -> None
        self._chunks = codecs.iterdecode(chunks_of(stream), "utf-8", "replace")
        self._decoder = json.JSONDecoder(strict=False)
        self._text = b"".decode("ascii")
        self._at = self._dropped = 0

    @property
    def position(self):
        # type: () -> int
        return self._dropped + self._at

    def _have(self, size):
        # type: (int) -> bool
        """Read until `size` characters lie ahead, and say whether there are that many."""
        ahead = len(self._text) - self._at
        more = []
        while ahead < size:
            more.append(next(self._chunks, ""))
            if not more[-1]:
                break
            ahead += len(more[-1])
        if any(more):
            self._text, self._dropped, self._at = "".join([self._text[self._at :]] + more), self.position, 0
        return ahead >= size

    def at_end(self):
        # type: () -> bool
        return not self._have(1)

    def take(self, pattern):
        # type: (re.Pattern[str]) -> re.Match[str] | None
        """Step over what the pattern matches here."""
        self._have(LOOKAHEAD)
        found = pattern.match(self._text, self._at)
        if found:
            self._at = found.end()
        return found

    def value(self, limit):
        # type: (int) -> tuple[object, str]
        """Return the value that starts here, and its text. Raises ValueError, and then stays in place."""
        size = LOOKAHEAD
        while True:
            has_more = self._have(size)
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except RuntimeError:
                raise ValueError("it is nested too deeply")
            except ValueError:
                size = len(self._text) - self._at
                if not has_more:
                    raise
                if size > limit:
                    raise TooLong
                size = min(4 * size, limit + 1)
            else:
                if end - self._at > limit:
                    raise TooLong
                text, self._at = self._text[self._at : end], end
                return value, text
