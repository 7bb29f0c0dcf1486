"""Joins the lines of one message, which a terminal, an editor or a paste has broken."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Stands where a break may or may not have been a space. The rules are tried on both readings.
SEAM = "\x00"
NARROWEST = 20
LONGEST_MESSAGE = 1 << 16
CONTINUATIONS = 40

_DATED = r"\S{2,6} +[0-9]{1,2} [0-9]{2}:[0-9]{2}|\[?[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[T ][0-9]{2}:"
_KLOG = r"[IWEF][0-9]{4} [0-9]{2}:"
_PROGRAM = r'%s|%s|[\w.-]{1,64}\[[0-9]+\]: |time="[0-9]|[A-Z]{4}\[[0-9]{4}\] |\{"level":' % (_DATED, _KLOG)
_RESULT = r"(?:fatal|failed|ok|changed|skipping): \[|[\w.-]+ \| [A-Z]{6}|FAILED - RETRYING"
_ANSIBLE = r"TASK:? \[|PLAY[ B]|RUNNING HANDLER|NO MORE HOSTS|\.\.\.ignoring|ERROR! |%s" % _RESULT
_STEP = r"\[[a-z/-]+\] [A-Z]|error:? execution phase|\s*\[(?:ERROR|WARNING)\b"
_PROMPT = r"\[?\w+@[\w.-]+[ :][^#$]{0,80}[#$]"
_ENTRY = (
    r"""\s*"[\w-]+": |\s+[\w-]+:(?: |$)|\s*[-{}\]](?: |,?$)|\s*[0-9]+\. |\s+"[^"]*",?\s*$"""
    r"|[#$] |NAME|[Ee]rror\b|panic: "
)

STARTS_A_RECORD = re.compile("%s|%s|%s|%s" % (_PROGRAM, _ANSIBLE, _STEP, _PROMPT))
_MAY_START_ONE = re.compile(r"""[\s"'*`|-]*(?:%s|%s)|%s""" % (_PROGRAM, _ANSIBLE, _ENTRY))
_OF_A_PROGRAM = re.compile(r"\s*(?:%s)" % _PROGRAM)
_OF_ANSIBLE = re.compile(_ANSIBLE)
_ONE_LINE_RESULT = re.compile(r"""(?:fatal|failed): \[.{0,2000}? => \{"|FAILED! => \{\"""")
_SENTENCE = re.compile(r"[A-Z][a-z]*[ ,:]")
_COLUMN = re.compile(r"(?<=\S)  +(?=\S)")
_NO_DIGITS = re.compile(r"[0-9]")


def _in_a_result(message):
    # type: (str) -> bool
    return bool(_ONE_LINE_RESULT.match(message)) and not message.rstrip().endswith("}")


def _is_open(message):
    # type: (str) -> bool
    """Whether a message cannot end here. One that a pager has cut does, though."""
    if message.endswith(">"):
        return False
    return (message.count('"') - message.count('\\"')) % 2 == 1 or message.rstrip().endswith((":", ","))


def _are_siblings(one, other):
    # type: (str, str) -> bool
    """Rows of a table, or a list of like items, often have one length without having been wrapped."""
    if _NO_DIGITS.sub("", one[:10]) == _NO_DIGITS.sub("", other[:10]) and one[:10].strip("* "):
        return True
    columns = {gap.end() for gap in _COLUMN.finditer(one)}
    return len(columns) > 1 and any(gap.end() in columns for gap in _COLUMN.finditer(other))


def _length(line):
    # type: (str) -> int
    return len(line.expandtabs()) if "\t" in line else len(line)


def _first_word(line):
    # type: (str) -> str
    return line.lstrip().partition(" ")[0]


class _Margin:
    """Where the lines were wrapped, if they were: at a fixed column, as by a terminal, or between words."""

    def __init__(self, lines, loose):
        # type: (list[str], list[int]) -> None
        # A terminal counts a tab as several columns, and other programs as one.
        self.measure = min((len, _length), key=lambda measure: self._spread(measure, lines, loose))
        before = [self.measure(lines[index - 1]) for index in loose]
        lengths = list(map(self.measure, lines))
        commonest, times = collections.Counter(before).most_common(1)[0]
        # Prose around a paste may be longer than its lines.
        is_a_wall = times >= 4 and sum(length > commonest for length in lengths) * 4 <= times
        self.width = commonest if is_a_wall else max(lengths)
        full = sum(self.width - 1 <= length <= self.width for length in before)
        ragged = sum(
            length < self.width - 1 and length + len(_first_word(lines[index])) >= self.width
            for index, length in zip(loose, before)
        )
        self.between_words = ragged * 4 > full
        self.is_certain = full + ragged * self.between_words >= 3

    @staticmethod
    def _spread(measure, lines, loose):
        # type: (Callable[[str], int], list[str], list[int]) -> int
        widest = max(map(measure, lines))
        return -sum(measure(lines[index - 1]) == widest for index in loose)

    def joint(self, before, line):
        # type: (str, str) -> str | None
        """Return what the break between two lines stood for, or None if the margin did not cause it."""
        length = self.measure(before)
        if self.width < NARROWEST or length > self.width:
            return None
        is_full = length == self.width
        if self.between_words:
            if length + len(line) - len(line.lstrip()) + len(_first_word(line)) < self.width:
                return None
            word = before.rpartition(" ")[2]
            is_split = is_full and len(word) + len(_first_word(line)) > self.width
            if is_split or not word or re.search(r"[a-zA-Z]-$", word):
                return ""
        elif length < self.width - 1:
            return None
        if not is_full:
            return "" if before.endswith(" ") else " "
        if before.endswith(" ") or line.startswith(" "):
            return ""
        return SEAM if not self.is_certain else " " if self.between_words else ""


def _goes_on(message, before, line, is_certain):
    # type: (str, str, str, bool) -> bool
    """Whether a line that starts at the margin may be the rest of a message."""
    if before.endswith("**") and not line.startswith("*"):
        return False
    if _in_a_result(message):
        return not _OF_ANSIBLE.match(line) and not (_OF_A_PROGRAM.match(line) and not before.endswith(("\\n", '"')))
    if STARTS_A_RECORD.match(line):
        # The journal's prefix, with the program's own on the next line.
        return is_certain and before.rstrip().endswith(":") and not re.match(_DATED, line)
    if _are_siblings(before, line) or (line[:2] == "  " and _MAY_START_ONE.match(line)):
        return False
    if is_certain or _is_open(message):
        return True
    is_a_start = _MAY_START_ONE.match(line) or (_SENTENCE.match(line) and not before.endswith(" "))
    return not is_a_start and bool(STARTS_A_RECORD.match(message) or re.search(r"\w: +\S", message))


def unwrap(lines):
    # type: (list[str]) -> None
    """Undo wrapping at a margin, in place. A line that is joined to an earlier one is left empty."""
    loose = [
        index
        for index in range(1, len(lines))
        if not STARTS_A_RECORD.match(lines[index]) and lines[index].strip() and lines[index - 1]
    ]
    if not loose:
        return
    margin = _Margin(lines, loose)
    head, before = 0, lines[0]
    for index in range(1, len(lines)):
        line = lines[index]
        joint = margin.joint(before, line) if line else None
        if (
            joint is not None
            and len(lines[head]) < LONGEST_MESSAGE
            and _goes_on(lines[head], before, line, margin.is_certain)
        ):
            is_indent = line[:2] == "  " and (margin.between_words or not margin.is_certain)
            lines[head] += " " + line.lstrip() if is_indent else joint + line
            lines[index] = ""
        else:
            head = index
        before = line


def _continues(message, line):
    # type: (str, str) -> bool
    if STARTS_A_RECORD.match(line):
        return False
    if _in_a_result(message):
        return True
    if not _OF_A_PROGRAM.match(message) or _MAY_START_ONE.match(line) or _OF_ANSIBLE.search(message, 0, 200):
        return False
    return line[0] in " \t" or _is_open(message)


def join_continuations(lines, blank):
    # type: (list[str], set[int]) -> None
    """Join what is plainly the rest of a program's message, with no margin to show it. `blank` lines part messages."""
    head, joined = 0, 0
    for index in range(1, len(lines)):
        line = lines[index]
        if not line and index not in blank:
            continue
        if line.strip() and joined < CONTINUATIONS and _continues(lines[head], line):
            lines[head] = "%s %s" % (lines[head].rstrip(), line.lstrip())
            lines[index] = ""
            joined += 1
        else:
            head, joined = index, 0
