"""Reads a log once, and keeps a bounded account of its records that rules matched, and of its runs."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..catalogue.rules import MARK
from .ansible_output import RUNNING, STATUS
from .lines import whole_messages
from .matching import Matcher as Matcher
from .messages import PIECE_LENGTH, digest_of
from .playbooks import Playbooks
from .prefix import NODE, Calendar, level_of
from .runs import BETWEEN
from .workers import in_order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..catalogue.rules import Rule
    from .matching import Match
    from .messages import Digest, Message
    from .prefix import Prefix
    from .runs import Result

RECORDS_KEPT = 8
VARIANTS_KEPT = 30
VARIANTS_OF_THE_CLUSTER = 100
VALUES_KEPT = 20000


class Source:
    """One file, or one journal or container log of a host."""

    def __init__(self, name, order, host="", program=""):
        # type: (str, int, str, str) -> None
        self.name = name
        self.order = order
        self.host = host
        self.program = program
        self.is_a_file = not host  # one that the user can open at a line
        self.recognised = False
        self.trend = 0  # below zero when the newest line comes first
        self.last_time = None  # type: int | None
        self.playbooks = Playbooks()


class Record:
    """One message, with who wrote it and when."""

    def __init__(self, source, line, position, text):
        # type: (Source, int, int, str) -> None
        self.source = source
        self.line = line
        self.position = position
        self.text = text
        self.host = self.program = self.speaker = self.pid = self.stamp = ""
        self.date = None  # type: tuple[int, int, int] | None
        self.time = None  # type: int | None
        self.result = None  # type: Result | None
        self.is_bystander = False
        self.last_words = []  # type: list[Record]  # of the process whose end this reports

    @property
    def level(self):
        # type: () -> str
        return level_of(self.text)

    def is_past(self):
        # type: () -> bool
        return bool(self.result and self.result.is_past(bool(self.speaker or self.pid)))


class Hit:
    """All that one rule matched on one host, for one program and pod: a count, and the first and last few records."""

    def __init__(self, rule, pod, values):
        # type: (Rule, str, dict[str, str]) -> None
        self.rule = rule
        self.pod = pod
        self.values = values
        self.count = 0
        self.records = []  # type: list[Record]

    @property
    def is_beside_the_point(self):
        # type: () -> bool
        """A mail server's bad certificate is not the cluster's. Users' own rules may be about any program."""
        return self.rule.is_built_in and self.records[-1].is_bystander

    def add(self, record, count):
        # type: (Record, int) -> None
        self.count += count
        self.records.append(record)
        if len(self.records) > 2 * RECORDS_KEPT:
            del self.records[RECORDS_KEPT]


class Scan:
    def __init__(self, matcher):
        # type: (Matcher) -> None
        self.matcher = matcher
        self.calendar = Calendar()
        self.sources = []  # type: list[Source]
        self.hits = {}  # type: dict[tuple[object, ...], Hit]
        self.ends = {}  # type: dict[tuple[str, str], int]
        self.ansible_hosts = set()  # type: set[str]
        self.nested_hosts = {}  # type: dict[str, str]
        self._variants = {}  # type: dict[tuple[Rule, str, bool], int]
        self._position = 0
        self._status_of = ""

    def read(self, name, blocks, host="", program=""):
        # type: (str, Iterable[bytes], str, str) -> Source
        """Take blocks of whole lines."""
        source = Source(name, len(self.sources), host, program)
        self.sources.append(source)
        self._status_of = ""
        first_line = 1
        for digest in in_order(lambda block: digest_of(self.matcher, block), whole_messages(blocks)):
            self._take(source, digest, first_line)
            first_line += digest.lines
        source.playbooks.end_run()
        self._name_failures(source)
        self.ansible_hosts.update(source.playbooks.hosts)
        return source

    def read_lines(self, name, lines, host, program=""):
        # type: (str, Iterable[str], str, str) -> None
        self.read(name, [("\n".join(lines) + "\n").encode("utf-8", "replace")], host, program)

    def reach(self, host, program, time):
        # type: (str, str, int | None) -> None
        if time and time > self.ends.get((host, program), 0):
            self.ends[host, program] = time

    def _seconds(self, prefix):
        # type: (Prefix) -> int | None
        date = prefix.date
        return self.calendar.seconds(date[0], date[1], date[2], prefix.clock) if date and prefix.clock else None

    def _take(self, source, digest, first_line):
        # type: (Source, Digest, int) -> None
        source.recognised = source.recognised or digest.recognised
        events = digest.events[::-1]
        source.playbooks.begin_block()
        for message in digest.messages + [None]:
            while events and (not message or events[-1][0] <= message.index):
                index, text, event = events.pop()
                line = first_line + digest.offset(index)
                source.playbooks.follow(event, line, text)
                self._name_failures(source)
                if event.kind == RUNNING and self._status_of == NODE:
                    running = self._record(source, line, index, text, self.matcher.prefixes.read(text))
                    running.program = NODE
                    self.record(self.matcher.started, running, "", {})
                self._status_of = self.matcher.programs.family(event.name) if event.kind == STATUS else ""
            if message:
                self._take_message(source, digest, message, first_line)
        for prefix in digest.ends:
            self.reach(source.host or prefix.host, source.program or prefix.program, self._seconds(prefix))

    def _take_message(self, source, digest, message, first_line):
        # type: (Source, Digest, Message, int) -> None
        line = first_line + digest.offset(message.index)
        record = self._record(source, line, message.index, message.text, message.prefix, message.is_nested)
        for index, text in message.last_words:
            record.last_words.append(Record(source, first_line + digest.offset(index), record.position, text))
        for match in message.matches:
            self._record_match(record, match, 1 + message.left_out.get(match, 0))

    def _record_match(self, record, match, count=1):
        # type: (Record, Match, int) -> None
        self.record(self.matcher.rules[match[0]], record, match[1], dict(match[2]), count)

    def _name_failures(self, source):
        # type: (Source) -> None
        """Give the rules one message for each failed result, so that they can know a task by its name."""
        failures, source.playbooks.settled = source.playbooks.settled, []
        for result in failures:
            heading = "TASK [%s] FAILED:" % result.task.name
            text = "%s %s" % (heading, result.reason.on_one_line() if result.reason else "")
            for message, starting_before in [(text, len(heading)), (result.exception, PIECE_LENGTH)]:
                self._position += 1
                record = Record(source, result.line, self._position, message[:PIECE_LENGTH])
                record.host, record.result = source.host or result.at_fault, result
                for match in self.matcher.match_any(record.text, starting_before) if message else []:
                    self._record_match(record, match)

    def _record(self, source, line, index, text, prefix, is_nested=False):
        # type: (Source, int, int, str, Prefix, bool) -> Record
        self._position += 1
        record = Record(source, line, self._position, text)
        result, host = source.playbooks.result_at(index), source.playbooks.host_at(index)
        is_inside = result and result.status != BETWEEN
        if result and (not prefix.host or is_inside or is_nested or text.lstrip()[:1] in '"-' or text[:2] == "  "):
            record.result = result
            if prefix.host and host:
                self.nested_hosts.setdefault(prefix.host, host)
        record.is_bystander = prefix.is_bystander and not source.host  # a host gives only its units' lines
        record.host = source.host or prefix.host or host
        record.program, record.speaker, record.pid = source.program or prefix.program, prefix.speaker, prefix.pid
        # The time in front of an Ansible line is the controller's, and the host's lines are not on its scale.
        if prefix.date and prefix.clock and (prefix.pid or record.program or "Active:" in text):
            record.date, record.stamp = prefix.date, prefix.clock
            time = record.time = self._seconds(prefix)
            if time and source.last_time and time != source.last_time:
                source.trend += 1 if time > source.last_time else -1
            source.last_time = time
            self.reach(record.host, record.program, time)
        return record

    def record(self, rule, record, pod, values, count=1):
        # type: (Rule, Record, str, dict[str, str], int) -> None
        key = (rule, record.host, record.program, pod) + tuple(sorted(values.items()))  # type: tuple[object, ...]
        if key not in self.hits:
            is_the_clusters = bool(pod) and self.matcher.programs.is_the_clusters_pod(pod)
            kind = (rule, record.host, is_the_clusters)
            self._variants[kind] = self._variants.get(kind, 0) + 1
            limit = VARIANTS_OF_THE_CLUSTER if is_the_clusters else VARIANTS_KEPT
            if self._variants[kind] > (VALUES_KEPT if rule.kind == MARK and values else limit):
                key = kind + (bool(pod),)
            self.hits.setdefault(key, Hit(rule, pod, values))
        self.hits[key].add(record, count)
