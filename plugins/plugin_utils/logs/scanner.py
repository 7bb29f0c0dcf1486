"""Reads log text once, and keeps a bounded record of what the catalogue's rules matched."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ...module_utils.text import decode
from ..catalogue.rule_file import compile_pattern
from ..catalogue.rules import CAUSE, MARK, NOISE
from .context import HANDLERS, Context
from .prefilter import Screen
from .prefix import NODE, Calendar, PrefixReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..catalogue.rules import Catalogue, Rule
    from .context import Result

PIECE_LENGTH = 4000
OCCURRENCES_KEPT = 8
VARIANTS_KEPT = 30
NOISE_LINES_READ = 200
VALUES_KEPT = 20000
_JSON_BREAK = r'(?:\\{1,8}r)?\\{1,8}n|(?<!\\)", "(?![\w-]+": )|(?<!\\)", (?="\w+": )'
_BREAK_IN_JSON = re.compile(_JSON_BREAK)
_BREAK_IN_A_PYTHON_LIST = re.compile(_JSON_BREAK + r"""|(?<!\\)["'], u?["']""")
_ESCAPE = re.compile(r"""\\{1,16}(["'/])|\\{1,8}t""")
_HANDLERS = [re.compile(pattern) for pattern, _ in HANDLERS]
_POD = re.compile(r'pod="([a-z0-9-]+)/([\w.-]+)"|(?<![\w.-])([a-z0-9][a-z0-9.-]*)_([a-z0-9-]+)\([0-9a-f]{8}')
_KLOG_LEVEL = re.compile(r"\b([IWEF])[0-9]{4} [0-9]{2}:")
_RUNNING = re.compile(r"Active: active \(running\) since .*?; (?:[0-9]+ ?(?:min|h|d|w|mo|y)|[2-5][0-9]s)")
_LOOKS_LIKE_A_LOG = re.compile(
    r"^\W*\[(init|preflight|kubelet-start)\] |^\W*NAME(SPACE)?  +[A-Z]|level=\w+ msg=| [IWECN] \| \w+"
)


class Source:
    """One file, or one journal or container log of a host."""

    def __init__(self, name, order, host="", program=""):
        # type: (str, int, str, str) -> None
        self.name = name
        self.order = order
        self.host = host
        self.program = program
        self.recognised = False
        self.trend = 0  # below zero when the newest line comes first
        self.last_time = None  # type: int | None


class Occurrence:
    """One matched line."""

    def __init__(self, source, line, position, text):
        # type: (Source, int, int, str) -> None
        self.source = source
        self.line = line
        self.position = position
        self.text = text
        self.host = self.program = self.pid = self.stamp = ""
        self.date = None  # type: tuple[int, int, int] | None
        self.time = None  # type: int | None
        self.result = None  # type: Result | None
        self.is_bystander = False


class Hit:
    """All that one rule matched on one host, for one program and pod: a count, and the first and last few lines."""

    def __init__(self, rule, pod, values):
        # type: (Rule, str, dict[str, str]) -> None
        self.rule = rule
        self.pod = pod
        self.values = values
        self.count = 0
        self.occurrences = []  # type: list[Occurrence]

    @property
    def is_beside_the_point(self):
        # type: () -> bool
        """A mail server's bad certificate is not the cluster's. Users' own rules may be about any program."""
        return self.rule.is_built_in and self.occurrences[-1].is_bystander

    def add(self, occurrence):
        # type: (Occurrence) -> None
        self.count += 1
        self.occurrences.append(occurrence)
        if len(self.occurrences) > 2 * OCCURRENCES_KEPT:
            del self.occurrences[OCCURRENCES_KEPT]


class Matcher:
    """The catalogue's patterns behind one screen. It is built once, and shared by every scan."""

    def __init__(self, catalogue):
        # type: (Catalogue) -> None
        self.rules = [rule for rule in catalogue.rules for _ in rule.patterns]
        self.patterns = [pattern for rule in catalogue.rules for pattern in rule.patterns]
        self.first_handler = len(self.patterns)
        self.patterns += [pattern for pattern, _ in HANDLERS] + [r"Active: active \(running\)"]
        self.screen = Screen(self.patterns)
        self.started = next(rule for rule in catalogue.rules if rule.id == "started")
        self._compiled = {}  # type: dict[str, re.Pattern[str]]

    def regex(self, pattern):
        # type: (str) -> re.Pattern[str]
        if pattern not in self._compiled:
            self._compiled[pattern] = compile_pattern(pattern)
        return self._compiled[pattern]

    def excludes(self, rule, text, found):
        # type: (Rule, str, re.Match[str]) -> bool
        # One version exits with the words that another only warns with.
        if rule.fatal and rule.kind == CAUSE and _KLOG_LEVEL.findall(text, 0, found.end())[-1:] in (["I"], ["W"]):
            return True
        return bool(rule.unless) and any(self.regex(one).search(found.string) for one in rule.unless)

    def values(self, rule, text):
        # type: (Rule, str) -> tuple[int, dict[str, str]]
        """Return where a rule matches the text, and what it captures."""
        for pattern in rule.patterns:
            found = self.regex(pattern).search(text.lower())
            if found:
                return found.start(), _captured(found, text)
        return 0, {}


def _captured(found, text):
    # type: (re.Match[str], str) -> dict[str, str]
    """Give the values in the case that the line has. Lowering changes the length of only a few letters."""
    original = text if len(text) == len(found.string) else found.string
    return {name: original[found.start(name) : found.end(name)] for name, value in found.groupdict().items() if value}


def _pieces(line):
    # type: (str) -> Iterator[str]
    """Split a line that holds other lines as escaped JSON, which need not be whole, and undo the escapes."""
    parts = [line]
    if "['" in line or "[u'" in line:
        parts = _BREAK_IN_A_PYTHON_LIST.split(line)
    elif "\\n" in line or '", "' in line:
        parts = _BREAK_IN_JSON.split(line)
    for part in parts:
        text = part.replace('\\"', '"')
        if "\\" in text:
            text = _ESCAPE.sub(lambda found: found.group(1) or " ", text)
        for start in range(0, max(1, len(text) - 300), PIECE_LENGTH - 300):
            yield text[start : start + PIECE_LENGTH]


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
        self._variants = {}  # type: dict[tuple[Rule, str], int]
        self._noise = {}  # type: dict[tuple[Source, Rule], Hit]
        self._prefixes = PrefixReader()
        self._context = Context()
        self._position = 0

    def read(self, name, blocks, host="", program=""):
        # type: (str, Iterable[bytes], str, str) -> Source
        source = Source(name, len(self.sources), host, program)
        self.sources.append(source)
        self._context = Context()
        first_line = 1
        for block in blocks:
            lines = block.split(b"\n")
            for offset, candidates in enumerate(self.matcher.screen.candidates(block)):
                if candidates:
                    self._take_line(source, first_line + offset, decode(lines[offset]).rstrip(), candidates)
            self._note_ends(source, lines[:20] + lines[20:][-40:])
            first_line += len(lines) - 1
        self.ansible_hosts.update(self._context.ansible_hosts)
        return source

    def read_lines(self, name, lines, host, program=""):
        # type: (str, list[str], str, str) -> None
        self.read(name, [("\n".join(lines) + "\n").encode("utf-8", "replace")], host, program)

    def _note_ends(self, source, lines):
        # type: (Source, list[bytes]) -> None
        """Learn how far each log runs, from lines that match no rule."""
        for line in lines:
            text = decode(line[:600])
            prefix = self._prefixes.read(text)
            source.recognised = source.recognised or bool(
                prefix.program or prefix.pid or _LOOKS_LIKE_A_LOG.search(text)
            )
            if prefix.date and prefix.clock and (prefix.pid or prefix.program):
                time = self.calendar.seconds(prefix.date[0], prefix.date[1], prefix.date[2], prefix.clock)
                self.reach(source.host or prefix.host, source.program or prefix.program, time)

    def reach(self, host, program, time):
        # type: (str, str, int | None) -> None
        if time and time > self.ends.get((host, program), 0):
            self.ends[host, program] = time

    def _take_line(self, source, number, line, candidates):
        # type: (Source, int, str, tuple[int, ...]) -> None
        matcher = self.matcher
        for index in candidates if candidates[-1] >= matcher.first_handler else ():
            if matcher.first_handler <= index < matcher.first_handler + len(HANDLERS):
                found = _HANDLERS[index - matcher.first_handler].search(line, 0, 400)
                if found:
                    source.recognised = True
                    HANDLERS[index - matcher.first_handler][1](self._context, found)
        if self._context.in_node_status and _RUNNING.search(line, 0, 400):
            running = self._occurrence(source, number, line)
            running.program = NODE
            self.record(matcher.started, running, "", {})
        if candidates[0] >= matcher.first_handler:
            return
        if "\\" not in line and '", "' not in line and "', " not in line and len(line) <= PIECE_LENGTH:
            self._match(source, number, line, candidates)
            return
        pieces = list(_pieces(line))
        each = matcher.screen.candidates("\n".join(pieces).encode("utf-8")) if len(pieces) > 1 else [candidates]
        for piece, own in zip(pieces, each):
            if own:
                self._match(source, number, piece, own, nested=len(pieces) > 1)

    def _match(self, source, number, text, candidates, nested=False):
        # type: (Source, int, str, tuple[int, ...], bool) -> None
        """Record each mark that matches, the first cause, the first symptom, and noise if it is nothing else."""
        matcher = self.matcher
        lowered = text.lower()
        taken = {}  # type: dict[object, tuple[Rule, re.Match[str]]]
        for index in candidates:
            if index >= matcher.first_handler:
                break
            rule = matcher.rules[index]
            slot = rule if rule.kind == MARK else rule.kind
            if slot not in taken:
                found = matcher.regex(matcher.patterns[index]).search(lowered)
                if found and not matcher.excludes(rule, text, found):
                    taken[slot] = rule, found
        if not taken:
            return
        source.recognised = True
        if CAUSE in taken:
            taken.pop(NOISE, None)
        if NOISE in taken and self._only_count(source, taken[NOISE][0]):
            del taken[NOISE]
            if not taken:
                return
        occurrence = self._occurrence(source, number, text, nested)
        for rule, found in taken.values():
            about_a_pod = rule.kind != NOISE and (rule.kind != MARK or rule.id.startswith("pod-"))
            pod = _POD.search(text) if about_a_pod and ("_" in text or 'pod="' in text) else None
            name = "%s/%s" % (pod.group(1) or pod.group(4), pod.group(2) or pod.group(3)) if pod else ""
            for one in found.re.finditer(lowered) if rule.kind == MARK and found.re.groupindex else [found]:
                self.record(rule, occurrence, name, _captured(one, text) if one.re.groupindex else {})

    def _only_count(self, source, rule):
        # type: (Source, Rule) -> bool
        """Most of a large log is noise. Past the first lines of a kind, its time and host are not worth reading."""
        hit = self._noise.get((source, rule))
        if hit and hit.count >= NOISE_LINES_READ:
            hit.count += 1
            return True
        return False

    def _occurrence(self, source, number, text, nested=False):
        # type: (Source, int, str, bool) -> Occurrence
        self._position += 1
        occurrence = Occurrence(source, number, self._position, text)
        prefix, context = self._prefixes.read(text), self._context
        in_result = context.result and (not prefix.host or nested or text.lstrip()[:1] in '"-' or text[:2] == "  ")
        if in_result and prefix.host and context.host:
            self.nested_hosts.setdefault(prefix.host, context.host)
        occurrence.result = context.result if in_result else None
        occurrence.is_bystander = prefix.is_bystander and not source.host  # a host gives only its units' lines
        occurrence.host = source.host or prefix.host or context.host
        occurrence.program, occurrence.pid = source.program or prefix.program, prefix.pid
        # The time in front of an Ansible line is the controller's, and the host's lines are not on its scale.
        if prefix.date and prefix.clock and (prefix.pid or occurrence.program or "Active:" in text):
            occurrence.date, occurrence.stamp = prefix.date, prefix.clock
            time = occurrence.time = self.calendar.seconds(prefix.date[0], prefix.date[1], prefix.date[2], prefix.clock)
            if time and source.last_time and time != source.last_time:
                source.trend += 1 if time > source.last_time else -1
            source.last_time = time
            self.reach(occurrence.host, occurrence.program, time)
        return occurrence

    def record(self, rule, occurrence, pod, values):
        # type: (Rule, Occurrence, str, dict[str, str]) -> None
        run = occurrence.result and occurrence.result.task.run
        general = (rule, occurrence.host, occurrence.program, run)
        key = general + (pod,) + tuple(sorted(values.items())) if pod or values else general
        if key not in self.hits:
            variants = self._variants[rule, occurrence.host] = self._variants.get((rule, occurrence.host), 0) + 1
            if variants > (VALUES_KEPT if rule.kind == MARK and values else VARIANTS_KEPT) and "kube-system" not in pod:
                key, pod = general, ""
            self.hits.setdefault(key, Hit(rule, pod, values))
        self.hits[key].add(occurrence)
        if rule.kind == NOISE:
            self._noise[occurrence.source, rule] = self.hits[key]
