"""Reads one block of a log by itself: its messages, what they match, and Ansible's markers."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import bisect
import collections
import itertools
import re

from ...module_utils.text import decode
from ..catalogue.rules import CAUSE, MARK, NOISE, SYMPTOM
from .ansible_output import RUNNING, STATUS, Outline, ends_a_result, marker_in
from .lines import mended
from .prefix import SYSTEMD, level_of
from .repeats import Repeats
from .unwrapping import SEAM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .ansible_output import Event
    from .matching import Match, Matcher
    from .prefix import Prefix

PIECE_LENGTH = 4000
KEPT_AT_EACH_END = 8
LINES_OF_A_LARGE_BLOCK = 4000
LINES_AT_THE_START, LINES_AT_THE_END = 20, 100
LINES_BEFORE_AN_EXIT = 400
LAST_WORDS = 3
_ANSIBLES_WORDS = [(b"TASK", b" ["), (b"FAILED", b"!")]  # a text that ends in a rare letter is searched for much faster
_JSON_BREAK = r'(?:\\{1,8}r)?\\{1,8}n|(?<!\\)", "(?![\w-]+": )|(?<!\\)", (?="\w+": )'
_BREAK_IN_JSON = re.compile(_JSON_BREAK)
_BREAK_IN_A_PYTHON_LIST = re.compile(_JSON_BREAK + r"""|(?<!\\)["'], u?["']""")
_ESCAPE = re.compile(r"""\\{1,16}(["'/])|\\{1,8}t""")
_SEAM_AFTER_A_WORD = re.compile(r"""(?<=\S[\]:,'])%s(?=[a-zA-Z"\\])""" % SEAM)
_LOOKS_LIKE_A_LOG = re.compile(r"^\W*\[[a-z/-]{4,30}\] [A-Z]|^\W*NAME(SPACE)?  +[A-Z]|^\W*\[(INFO|WARN)\] ")
# The help that follows a bad flag, and the frames of a stack.
_NOT_A_REASON = re.compile(r": (?:\s|Usage:|Flags:|goroutine [0-9]|created by |\S+\(.*\)$|#011)|\]:$")
_GAVE_UP = re.compile(r"""(?i)(after (\d+ )?retr\w+|giving up|waiting for the condition|deadline exceeded)["' .]*$""")
_TROUBLE = re.compile(r"(?i)error|fatal|fail|panic|cannot|unable|invalid|denied|no such|not found")


class Message:
    """One message that matched, or that only shows how far its program's log runs."""

    def __init__(self, index, text, prefix, matches, is_nested=False):
        # type: (int, str, Prefix, list[Match], bool) -> None
        self.index = index
        self.text = text
        self.prefix = prefix
        self.matches = matches
        self.is_nested = is_nested
        self.left_out = {}  # type: dict[Match, int]  # how many like it, before it, were only counted
        self.last_words = []  # type: list[tuple[int, str]]


class Digest:
    """What a block holds. An index counts its messages, and `offset` gives the line of the file."""

    def __init__(self, lines, offsets):
        # type: (int, list[int] | None) -> None
        self.lines = lines
        self.offsets = offsets
        self.events = []  # type: list[tuple[int, str, Event]]
        self.messages = []  # type: list[Message]
        self.ends = []  # type: list[Prefix]
        self.recognised = False

    def offset(self, index):
        # type: (int) -> int
        return self.offsets[index] if self.offsets else index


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


class _Block:
    def __init__(self, matcher, block):
        # type: (Matcher, bytes) -> None
        text, offsets = mended(block, matcher.words)
        self._matcher = matcher
        self._lines = text.split(b"\n")
        if offsets and b"\0" in text:
            self._lines = [self._without_seams(line) if b"\0" in line else line for line in self._lines]
            text = b"\n".join(self._lines)
        self._may_be_ansibles = bool(offsets) or any(
            word in text and word + end in text for word, end in _ANSIBLES_WORDS
        )
        self._candidates = matcher.screen.candidates(text)
        self.digest = Digest(block.count(b"\n") if offsets else len(self._lines) - 1, offsets)

    def line(self, index):
        # type: (int) -> str
        return decode(self._lines[index]).rstrip()

    def _weight(self, text):
        # type: (str) -> tuple[int, int]
        matcher = self._matcher
        rules = [matcher.rules[match[0]] for piece in _pieces(text) for match in matcher.match_any(piece)]
        return -min([rule.priority for rule in rules if rule.kind == CAUSE] or [1000]), len(rules)

    def _without_seams(self, raw):
        # type: (bytes) -> bytes
        """Take the reading that the rules know better."""
        line = decode(raw)
        usual = _SEAM_AFTER_A_WORD.sub(" ", line).replace(SEAM, "")
        return max([usual, line.replace(SEAM, " "), line.replace(SEAM, "")], key=self._weight).encode("utf-8")

    def _find_events(self, indexes):
        # type: (list[int]) -> None
        first = self._matcher.first_marker
        markers = []
        for index in indexes:
            marker = marker_in(self.line(index), [one - first for one in self._candidates[index] if one >= first])
            if marker:
                markers.append((index, marker[0], marker[1]))
        limits = [index for index, kind, _ in markers if ends_a_result(kind)] + [len(self._lines)]
        outline, end = Outline(self.line, len(self._lines)), 0
        for index, kind, found in markers:
            if index < end and kind not in (STATUS, RUNNING):
                continue
            event = outline.event(index, kind, found, limits[bisect.bisect_right(limits, index)])
            if event:
                self.digest.events.append((index, found.string[:PIECE_LENGTH], event))
                end = max(end, event.end)

    def _messages_of(self, index, candidates):
        # type: (int, tuple[int, ...]) -> list[Message]
        matcher, messages = self._matcher, []  # type: tuple[Matcher, list[Message]]
        line = self.line(index) if candidates else ""
        pieces, each = [line], [candidates]
        if "\\" in line or '", "' in line or "', " in line or len(line) > PIECE_LENGTH:
            pieces = list(_pieces(line))
            if len(pieces) > 1:
                each = list(map(matcher.rules_among, matcher.screen.candidates("\n".join(pieces).encode("utf-8"))))
        for piece, own in zip(pieces, each):
            matches = matcher.match(piece, own) if own else []
            if matches:
                messages.append(Message(index, piece, matcher.prefixes.read(piece), matches, len(pieces) > 1))
        return messages

    def _match_lines(self, kinds):
        # type: (dict[tuple[int, ...], list[int]]) -> None
        matcher, messages = self._matcher, self.digest.messages
        repeats = Repeats(matcher, self._lines, self._messages_of)
        read = (
            repeats.read if len(self._lines) >= LINES_OF_A_LARGE_BLOCK and not self.digest.events else repeats.read_all
        )
        for candidates, indexes in kinds.items():
            messages += read(indexes, matcher.rules_among(candidates))
        for index, _, event in self.digest.events:
            for line in event.reason.unfolded if event.reason else []:
                text = line[:PIECE_LENGTH]
                matches = matcher.match_any(text)
                messages += [Message(index, text, matcher.prefixes.read(text), matches, True)] if matches else []

    def _unknown_complaint(self, index, line, level):
        # type: (int, str, str) -> list[Message]
        matcher = self._matcher
        last_resort = matcher.last_resort_for_info if level == "info" else matcher.last_resort
        matches = matcher.match(line.replace('\\"', '"'), last_resort)
        if not matches:
            return []
        if index and "trailer" in dict(matches[0][2]) and self.line(index - 1):
            index -= 1
            line, matches = self.line(index)[:PIECE_LENGTH], [(matches[0][0], "", ())]
        candidates = matcher.rules_among(self._candidates[index])
        if any(matcher.is_excused(line, one) for one in candidates):
            return []
        known = self._messages_of(index, candidates)
        if any(matcher.rules[match[0]].kind != MARK for one in known for match in one.matches):
            return []
        return [Message(index, line.replace('\\"', '"'), matcher.prefixes.read(line), matches)]

    def _read_ends(self):
        # type: () -> None
        """Learn how far each log runs, and what it last complained of, from lines that no rule knows."""
        matcher, digest = self._matcher, self.digest
        count = len(self._lines)
        for index in sorted(
            set(range(min(count, LINES_AT_THE_START))).union(range(max(0, count - LINES_AT_THE_END), count))
        ):
            line = self.line(index)[:PIECE_LENGTH]
            prefix, level = matcher.prefixes.read(line), level_of(line)
            if prefix.program or prefix.pid:
                digest.ends.append(prefix)
            digest.recognised = digest.recognised or bool(digest.ends or level or _LOOKS_LIKE_A_LOG.search(line))
            digest.messages += self._unknown_complaint(index, line, level)

    def _thin_out(self):
        # type: () -> None
        """Of many messages alike, only the first and last few are ever looked at."""
        alike = {}  # type: dict[tuple[Match, str, str], list[Message]]
        for message in self.digest.messages:
            for match in message.matches:
                alike.setdefault((match, message.prefix.host, message.prefix.program), []).append(message)
        for (match, _, _), messages in alike.items():
            middle = messages[KEPT_AT_EACH_END:-KEPT_AT_EACH_END]
            for message in middle:
                message.matches = [one for one in message.matches if one != match]
            if middle:
                counted = sum(message.left_out.get(match, 0) for message in middle + messages[-1:])
                messages[-1].left_out[match] = counted + len(middle)
        self.digest.messages = [message for message in self.digest.messages if message.matches]

    def _lines_of(self, end, step):
        # type: (Message, int) -> list[tuple[int, str]]
        """Return the lines of the process whose end systemd reports, from its last one back."""
        said, pid, host = [], "", (end.prefix.host + " ").encode("utf-8")  # type: tuple[list[tuple[int, str]], str, bytes]
        for index in range(end.index + step, end.index + step * LINES_BEFORE_AN_EXIT, step):
            if not 0 <= index < len(self._lines):
                break
            if host not in self._lines[index]:
                continue
            line = self.line(index)
            prefix = self._matcher.prefixes.read(line)
            if (prefix.host, prefix.program) != (end.prefix.host, end.prefix.program):
                continue
            if prefix.speaker == SYSTEMD:
                if said or ": Start" in line:
                    break
            elif pid and prefix.pid != pid:
                break
            else:
                pid = prefix.pid
                said.append((index, line[:PIECE_LENGTH]))
        return said

    def _is_harmless(self, line):
        # type: (str) -> bool
        kinds = [self._matcher.rules[match[0]].kind for match in self._matcher.match_any(line)]
        return NOISE in kinds and level_of(line) != "fatal"

    def _last_words(self, end):
        # type: (Message) -> list[tuple[int, str]]
        said = self._lines_of(end, -1)
        if not said:  # the newest line may come first
            said = [
                one for one in self._lines_of(end, 1) if self._matcher.prefixes.read(one[1]).clock <= end.prefix.clock
            ]
        said = [one for one in said if not _NOT_A_REASON.search(one[1]) and level_of(one[1]) not in ("info", "warning")]
        said = list(itertools.islice((one for one in said if not self._is_harmless(one[1])), 20))
        fatal = [one for one in said if level_of(one[1]) == "fatal"]
        if fatal and _GAVE_UP.search(fatal[0][1]):  # what it kept trying is in the errors before
            return said[said.index(fatal[0]) :][:LAST_WORDS][::-1]
        return (fatal[:1] or [one for one in said if _TROUBLE.search(one[1])][:LAST_WORDS] or said[:1])[::-1]

    def _find_last_words(self):
        # type: () -> None
        exits = {}  # type: dict[tuple[str, str], list[Message]]
        for message in self.digest.messages:
            rules = [self._matcher.rules[match[0]] for match in message.matches]
            if message.prefix.speaker == SYSTEMD and any(rule.kind == SYMPTOM and rule.fatal for rule in rules):
                exits.setdefault((message.prefix.host, message.prefix.program), []).append(message)
        for messages in exits.values():
            for message in {messages[0], messages[-1]}:
                message.last_words = self._last_words(message)

    def _kinds(self):
        # type: () -> dict[tuple[int, ...], list[int]]
        """Return the lines that each set of patterns could match."""
        rough = collections.defaultdict(list)  # type: dict[tuple[int, ...], list[int]]
        for index in itertools.compress(itertools.count(), self._candidates):
            rough[self._candidates[index]].append(index)
        kinds = collections.defaultdict(list)  # type: dict[tuple[int, ...], list[int]]
        for candidates, indexes in rough.items():
            wanted = candidates if self._may_be_ansibles else self._matcher.rules_among(candidates)
            kinds[wanted and self._matcher.screen.narrowed(wanted, [self._lines[index] for index in indexes])] += (
                indexes
            )
        return {candidates: sorted(indexes) for candidates, indexes in kinds.items() if candidates}

    def read(self):
        # type: () -> Digest
        digest, first = self.digest, self._matcher.first_marker
        kinds = self._kinds()
        if self._may_be_ansibles:
            self._find_events(sorted(index for one, indexes in kinds.items() if one[-1] >= first for index in indexes))
        self._match_lines(kinds)
        self._read_ends()
        digest.messages.sort(key=lambda message: message.index)
        if not digest.events:
            self._thin_out()
        self._find_last_words()
        digest.recognised = digest.recognised or bool(digest.events or digest.messages)
        return digest


def digest_of(matcher, block):
    # type: (Matcher, bytes) -> Digest
    return _Block(matcher, block).read()
