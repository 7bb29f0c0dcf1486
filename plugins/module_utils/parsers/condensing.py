"""Shortens a log so that repetition cannot push out the line that matters."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import re

LINES_KEPT = 500
LINE_LENGTH = 1500
_VARYING = re.compile(r"[0-9a-f]{8,}|[0-9]+")
_ROUTINE = re.compile(r"\bI[0-9]{4} [0-9]")
# A program lists its flags at each start, and again, with their help, when it is given one that it lacks.
_ABOUT_A_FLAG = re.compile(r"\] FLAG: --|\]: +(-\w, )?--[\w-]+ .*  ")
_TURNING_POINT = re.compile(r" systemd\[1\]: |\bF[0-9]{4} [0-9]")
_MILESTONE = re.compile(r"(?i)bootstrap|certificate|regist|started|version|serving|pull|evict|cloud|invalid|ready")


def condense(lines, limit=LINES_KEPT):
    # type: (list[str], int) -> list[str]
    """Keep the first and the last few lines of each shape. Over the limit, routine lines go first."""
    first = {}  # type: dict[str, int]
    last = {}  # type: dict[str, collections.deque[int]]
    for number, line in enumerate(lines):
        if not _ABOUT_A_FLAG.search(line):
            shape = _VARYING.sub("", line[:LINE_LENGTH])
            first.setdefault(shape, number)
            last.setdefault(shape, collections.deque(maxlen=8 if " systemd[" in line else 2)).append(number)
    kept = set(first.values()).union(*last.values())

    def worth(number):
        # type: (int) -> tuple[bool, bool, int]
        line = lines[number]
        return bool(_TURNING_POINT.search(line)), not _ROUTINE.search(line) or bool(_MILESTONE.search(line)), number

    return [lines[number] for number in sorted(sorted(kept, key=worth)[-limit:])]
