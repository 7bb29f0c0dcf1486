"""Sorts what a user gives into saved evidence and logs."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ...module_utils.text import as_text
from ..errors import InputError, Unreadable
from ..report.door import Door
from ..report.folder import NAMES
from . import log_file
from .containers import Visitor, Walk
from .job_events import Jobs
from .saved_evidence import EvidenceReader, is_evidence
from .streams import Notes, as_stream, head_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from io import BufferedReader

    from ...module_utils.model.evidence import Evidence
    from .containers import Entry

GAPS_LISTED = 50
# Our own earlier and unfinished reports, and what macOS adds to an archive.
_LEFT_OUT = re.compile(r"(?:^|/)(?:earlier/[0-9]{8}-[0-9]{6}-[^/]*/|\.draft-[^/]*/|\.git/|__MACOSX/|\._[^/]*$)")
_OUR_REPORT = re.compile(b'\\{\\s*"cause":|<[^\\0]{0,2000}nodedoctor')


class Inputs(Visitor):
    def __init__(self, on_log, door=None):
        # type: (Callable[[str, Iterator[bytes], str], bool], Door | None) -> None
        """`on_log` gets a log's name, its blocks and its host if that is known, and says whether it knew any line."""
        self._on_log = on_log
        self._evidence_reader = EvidenceReader(door or Door())
        self._jobs = Jobs()
        self.evidence = []  # type: list[Evidence]
        self.logs_read = 0
        self.gaps = []  # type: list[str]

    def wants(self, entry):
        # type: (Entry) -> bool
        return not _LEFT_OUT.search(entry.path)

    def gap(self, why):
        # type: (str) -> None
        self.gaps.append(why)

    def visit(self, entry, stream):
        # type: (Entry, BufferedReader) -> None
        stream = log_file.in_utf8(stream)
        head = head_of(stream)
        if is_evidence(head):
            self.evidence.append(self._evidence_reader.read(entry.name, stream))
        elif not (entry.path.rpartition("/")[2] in NAMES and _OUR_REPORT.match(head)):
            self._read_text(entry, stream)

    def _read_text(self, entry, stream):
        # type: (Entry, BufferedReader) -> None
        events_before = self._jobs.events

        def on_event(event, announced):
            # type: (Mapping[str, object], int) -> None
            self._jobs.add(entry.name, event, announced)

        is_a_log = self._read_log(
            entry.name, log_file.plain_text(entry.name, stream, entry.notes, on_event), entry.notes
        )
        if not is_a_log and self._jobs.events == events_before:
            raise Unreadable(_no_log(entry.name))

    def _read_log(self, name, stream, notes):
        # type: (str, BufferedReader, Notes) -> bool
        is_a_log = bool(head_of(stream)) and self._on_log(name, log_file.blocks(stream, notes), "")
        self.logs_read += is_a_log
        return is_a_log

    def _read_jobs(self):
        # type: () -> None
        for job in self._jobs.found:
            notes = Notes()
            if job.missing:
                notes.add("%d of the job's %d events are on other pages; give them all" % (job.missing, job.announced))
            is_a_log = self._read_log(job.name, as_stream(job.chunks()), notes)
            self.gaps += ["%s: %s" % (job.name, note) for note in notes] + ([] if is_a_log else [_no_log(job.name)])

    def read(self, paths, on_progress=None):
        # type: (list[str], Callable[[str, int, int], None] | None) -> None
        """A file that is no log stops the run only when there is nothing else to read."""
        for path in paths:
            Walk(self, on_progress).path(path)
        self._read_jobs()
        if not (self.evidence or self.logs_read):
            nothing = "no log or evidence in " + ", ".join(map(as_text, paths))
            raise InputError(self.gaps[0] if len(self.gaps) == 1 else ". ".join([nothing] + self.gaps[:3]))
        if len(self.gaps) > GAPS_LISTED:
            self.gaps[GAPS_LISTED:] = ["%d more files were not read, or not whole" % len(self.gaps[GAPS_LISTED:])]


def _no_log(name):
    # type: (str) -> str
    return "%s: no line of it looks like Ansible, journal, klog, kubeadm or kubectl output" % name
