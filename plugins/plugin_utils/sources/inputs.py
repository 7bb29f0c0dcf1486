"""Sorts the paths that a user gives into saved evidence and logs."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import itertools
import os
import sys

from ...module_utils.text import as_text, decode
from .. import evidence
from ..errors import InputError
from ..files import unreadable
from ..report.saving import NAMES
from .log_file import Log, NotALog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

MAX_EVIDENCE_BYTES = 512 << 20
MAX_FILES = 20000


def expand(paths):
    # type: (list[str]) -> list[tuple[str, bool]]
    """Return each file, and whether it was only found in a folder. Our own reports and their past are left out."""
    found = []  # type: list[tuple[str, bool]]
    for path in paths:
        if not os.path.isdir(path):
            found.append((path, False))
            continue
        for folder, folders, names in os.walk(path):
            is_ours = NAMES[0] in names and NAMES[1] in names
            folders[:] = sorted(name for name in folders if name != ".git" and not (is_ours and name == "earlier"))
            files = [os.path.join(folder, name) for name in sorted(names) if not (is_ours and name in NAMES[:3])]
            found += [(name, True) for name in files if os.path.isfile(name)]
            if len(found) > MAX_FILES:
                raise InputError("%s: more than %d files; name the logs that matter" % (as_text(path), MAX_FILES))
    return found


def _is_evidence(head):
    # type: (bytes) -> bool
    """Also know a file that a JSON tool has sorted, which puts `kind` after the hosts."""
    start = b"".join(head[:200].split())
    return start.startswith(b"{") and (evidence.KIND.encode("ascii") in start or b'"hosts":{' in start[:22])


def _read_evidence(name, blocks):
    # type: (str, Iterator[bytes]) -> dict[str, Any]
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        size += len(block)
        if size > MAX_EVIDENCE_BYTES:
            raise InputError("%s: evidence is limited to %d MB" % (name, MAX_EVIDENCE_BYTES >> 20))
    return evidence.loads(name, decode(b"".join(parts)))


class Inputs:
    def __init__(self, on_log):
        # type: (Callable[[Log, Iterator[bytes], int], bool]) -> None
        """`on_log` reads a log's blocks, and says whether it knew any of its lines."""
        self._on_log = on_log
        self.evidence = []  # type: list[dict[str, Any]]
        self.logs_read = 0
        self.gaps = []  # type: list[str]

    def _read_stream(self, name, stream, size):
        # type: (str, Any, int) -> None
        log = Log(name, stream)
        blocks = log.blocks()
        head = next(blocks, b"")
        if _is_evidence(head):
            self.evidence.append(_read_evidence(name, itertools.chain([head], blocks)))
        elif self._on_log(log, itertools.chain([head], blocks), size):
            self.logs_read += 1
            self.gaps += ["%s: %s" % (name, note) for note in log.notes]
        else:
            raise NotALog("%s: no line of it looks like Ansible, journal, klog, kubeadm or kubectl output" % name)

    def _read(self, path):
        # type: (str) -> None
        try:
            if path == "-":
                self._read_stream("standard input", getattr(sys.stdin, "buffer", sys.stdin), 0)
            else:
                with open(path, "rb") as stream:
                    self._read_stream(as_text(path), stream, os.path.getsize(path))
        except EnvironmentError as error:
            raise unreadable(path, error)

    def read(self, paths):
        # type: (list[str]) -> None
        """A file that is no log stops the run only when there is nothing else to read."""
        for path, in_a_folder in expand(paths):
            try:
                self._read(path)
            except InputError as error:
                if not isinstance(error, NotALog) and not (in_a_folder and "evidence" not in error.message):
                    raise
                self.gaps.append(error.message)
        if not (self.evidence or self.logs_read):
            raise InputError(
                self.gaps[0] if len(self.gaps) == 1 else "no log or evidence in " + ", ".join(map(as_text, paths))
            )
