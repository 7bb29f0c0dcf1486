"""Secrets that stand beside their name: in settings, flags, headers, JSON, YAML, XML, Go's structs and sentences."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from . import names, seldom, values
from .values import QUOTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_PAIR = re.compile(
    r"(?P<name>%s[\w.-]{0,20})(?:"
    r"(?:%s\]?)?(?P<sign>[ \t]{0,40}(?:=>|->|:=|==?|:(?: invalid value:)?)[ \t]{0,40})|"
    r"(?P<listed>%s, ?)(?=u?%s)|"
    r"(?P<tag>%s?(?: [\w:]+=\\*\"[^\"<>]{0,200}\"){0,4}(?:>|&gt;|\\+u003e))|"
    r"(?P<space>[ \t]{1,40}(?:(?:(?:for|of) \S{1,40} )?(?:is|was) |to |of )?))"
    % (names.STEM, QUOTE, QUOTE, QUOTE, QUOTE)
)
_SOME_KEY = seldom.pattern(r"(?i)key\Z")
_LIKE_A_KEY = seldom.pattern(
    r"u?%s?((?=\w{0,80}[0-9])(?=\w{0,80}[A-Za-z])[A-Za-z0-9+]{10,200}={0,2})(?![\w./:-])" % QUOTE
)
_NAME_SO_FAR = seldom.pattern(r"[\w.-]*\Z")
_NAME_FIELD = r"(?:name|key)%s?(?: ?[:=] ?|>)u?%s?(?P<name>[\w.-]{1,80})%s?" % (QUOTE, QUOTE, QUOTE)
_VALUE_FIELD = r"value%s?(?: ?[:=] ?|>)" % QUOTE
_BETWEEN_FIELDS = r"(?:</\w+>)?(?:[,\s]|\\{1,4}n){0,40}(?:<|u?%s)?" % QUOTE
_NAME_THEN_VALUE = seldom.pattern(_NAME_FIELD + _BETWEEN_FIELDS + _VALUE_FIELD)
_VALUE_FIRST = seldom.pattern(r"(?:\{ ?u?%s?|<\w{1,20} )%s" % (QUOTE, _VALUE_FIELD))
_THEN_NAME = seldom.pattern(QUOTE + "?" + _BETWEEN_FIELDS + _NAME_FIELD)
_UNNAMED_FIELDS = seldom.pattern(r"\{([A-Z][A-Z0-9_]{1,80}) ([^{}]{1,400}?) (?:nil|<nil>)\}")  # an EnvVar under %v
_NAME_AT_THE_END = seldom.pattern(_NAME_FIELD + r",?\s*\Z")
_ANY_VALUE_FIELD = seldom.pattern(r"\b" + _VALUE_FIELD)

_SCHEME = seldom.pattern(r"(?i)(?:bearer|basic|token|negotiate|ntlm) +")
_FIELDS_OF_A_HEADER = seldom.pattern(r"(?:[\w-]{1,30} )?[\w.-]{1,60}=(?:[^\n\\\"'\]]|(?<==)\\*\"[^\"\n]{0,400}\")*")
_LIST = seldom.pattern(r"(?:\[\]\w+\{|\[)([^\]}\n]*)")
_STRUCTURE = seldom.pattern(
    r"&?[\w.]*\{(?:\s|\\*[\"'{}]|u'|\w+:|\Z)|\[\{|map\[|\(\*|[|>][-+]?(?:\s|\\n|\Z)|!vault|https?://"
)
_TEXT_OF_A_TAG = seldom.pattern(r"<!\[CDATA\[(.{0,2000}?)\]\]>|([^<\n]{1,400}?)(?:<|&lt;|\\{1,4}u003c)/")
_OBJECT_NAME = seldom.pattern(r"[a-z][a-z0-9-]*/[a-z][a-z0-9.-]*\Z|[a-z]+(?:-[a-z]+)+(?:-[a-z0-9]{5})?\Z")
_TASKS_FIRST_WORD = seldom.pattern(r"[A-Za-z_-]+[:,|]?\Z")
_PLAIN_WORD = seldom.pattern(
    r"(?:[A-Za-z][a-z']{0,13}|[A-Z]{2,5}|[0-9]{1,3})[.,;]?\Z|[A-Za-z][A-Za-z.]*(?:509|1|2)?:\Z"
)
# Go wraps errors as "what: why". These words start a reason, which rules have to see, and never a password.
_REASON = seldom.pattern(
    r"(?i)(?:open|read|stat|no|not|fail(?:ed|ure)|unable|error|cannot|can't|could|couldn't|invalid|dial|context|get|"
    r"post|unauthorized|forbidden|x509|permission|required|missing|unknown|unexpected|connection|timeout|timed|"
    r"authentication|incorrect|expired|exit|sorry|sudo|is|was|for|must|and|or|flag|option|requires|"
    r"has|can|should|when|with|to)(?:[\s:,.]|\Z)"
)
_ANOTHER_WORD = seldom.pattern(r" (?![-(\[{<|&#>]|[\w.-]{1,40}[=:])(?=[^\s\"'\\])")
_LINE_END = seldom.pattern(r"[ \t\r]*(?:\n|\Z)|\\+n|\\*[\"']|[,}\]]| [A-Z]\w+:\S")
_MADE_UP = seldom.pattern(r"(?=.*[A-Za-z])(?=.*[0-9!#$%^*+])[^(\[{<]")
_LIKE_A_PASSWORD = seldom.pattern(r"(?=.*[a-z])(?=.*[0-9])[^./:=]{8,40}\Z")
WORDS_IN_A_PASSWORD = 8


def _with_later_words(text, span, is_spaced):
    # type: (str, tuple[int, int], bool) -> tuple[int, int]
    """A password may have spaces, but the error after it has to stay. After a bare "=", a space mostly ends it."""
    end = sure_end = span[1]
    past_a_reason = False
    for _ in range(WORDS_IN_A_PASSWORD):
        if not _ANOTHER_WORD.match(text, end):
            break
        past_a_reason = past_a_reason or bool(_REASON.match(text, end + 1))
        start, end = values.word(text, end + 1)
        if not past_a_reason and (is_spaced or _LIKE_A_PASSWORD.match(text[start:end])):
            sure_end = end
    takes_all = _LINE_END.match(text, end) and (is_spaced or not past_a_reason)
    return span[0], end if takes_all else sure_end


def _is_a_reason(text, span, name):
    # type: (str, tuple[int, int], str) -> bool
    if _REASON.match(text, span[0]):
        return True
    if text.startswith(" : ", span[0] - 3) and text[span[0] - 4] not in "\"'":  # Ansible's "role : task"
        return bool(_TASKS_FIRST_WORD.match(text[span[0] : span[1]]))
    is_prose = text.startswith(" ", span[1]) or name.startswith((" ", "/"))
    chosen = names.is_password_name(name) and not name.startswith("/")
    return is_prose and not chosen and bool(_PLAIN_WORD.match(text[span[0] : span[1]]))


def _header(text, start, name):
    # type: (str, int, str) -> tuple[int, int] | None
    scheme = _SCHEME.match(text, start)
    if scheme:
        return values.argument(text, scheme.end())
    fields = None if name.lower().endswith("auth") else _FIELDS_OF_A_HEADER.match(text, start)
    return fields.span() if fields else None


def _assigned(text, start, name, sign):
    # type: (str, int, str, str) -> tuple[int, int] | None
    """`name` begins with the character before it, which tells a setting from a path or a sentence."""
    span = values.quoted(text, start)
    if span:
        return span
    if _STRUCTURE.match(text, start) or (sign == ":" and name.startswith("/")):  # the last is an image and its tag
        return None
    if sign == ": " and text.startswith("[", start) and _REASON.match(text, start + 1):  # a list of errors
        return None
    listed = _LIST.match(text, start)
    if listed:
        goes_on = text[listed.end() + 1 : listed.end() + 2].isalnum()  # a password that starts with a bracket
        return values.word(text, start) if goes_on else listed.span(1)
    span = _header(text, start, name) if name.lower().endswith(("cookie", "authorization", "auth")) else None
    if span:
        return span
    span = values.word(text, start)
    if ":" in sign and sign != ":" and _is_a_reason(text, span, name):
        return None
    if sign.startswith("= ") and _ANOTHER_WORD.match(text, start - 1) is None and "=" in text[span[0] : span[1] - 2]:
        return None  # an empty value, and then the next field
    if names.is_password_name(name) and not names.is_no_secret(text[span[0] : span[1]]):
        return _with_later_words(text, span, sign.endswith(" "))
    return span


def _mentioned(text, start, name, is_a_flag):
    # type: (str, int, str, bool) -> tuple[int, int] | None
    """After a flag, or in a sentence: "--token X", "with password X"."""
    span = values.argument(text, start)
    value = text[span[0] : span[1]]
    if is_a_flag:
        is_a_sentence = span[0] == start and _REASON.match(text, start)
        return None if value.startswith("-") or is_a_sentence or name[1:].startswith("--ask-") else span
    if names.is_password_name(name):
        is_telling = span[0] > start or (len(value) >= 6 and _MADE_UP.match(value))
        return span if is_telling and not name.lower().endswith(("passwd", "pass")) else None
    if name.lower().endswith(("secret", "secrets")) and value == value.lower() and len(value) < 32:
        return None  # Kubernetes' objects have such names
    is_telling = len(value) >= 8 and (span[0] > start or _MADE_UP.match(value))
    return span if is_telling and not re.search(r"[/:=]\w", value[:200]) else None


def _value_of(text, found, name):
    # type: (str, re.Match[str], str) -> tuple[int, int] | None
    start = found.end()
    if found.group("sign"):
        return _assigned(text, start, name, found.group("sign"))
    if found.group("space"):
        return _mentioned(text, start, name, name[1:].startswith("-") and found.group("space").isspace())
    if found.group("tag"):
        inner = None if name.startswith("/") else _TEXT_OF_A_TAG.match(text, start)
        return inner.span(inner.lastindex or 0) if inner else None
    opens_a_pair = text[max(0, found.end("name") - len(name) - 3) : found.end("name") - len(name)].strip("u\\")
    is_a_flag = name[1:].startswith("-") and not text[start : start + 6].lstrip("u\\\"'").startswith("-")
    return values.quoted(text, start) if is_a_flag or opens_a_pair.endswith("(") else None


def _of_some_key(text, start):
    # type: (str, int) -> tuple[int, int] | None
    """Labels, taints and queues have keys too, so here the value decides."""
    found = _LIKE_A_KEY.match(text, start)
    return found.span(1) if found else None


def _named(text, lower):
    # type: (str, str) -> Iterator[tuple[int, int]]
    found = _PAIR.search(lower)
    while found:
        position, before = found.end("name"), text[max(0, found.start() - 40) : found.end("name")]
        if found.group("sign") and _SOME_KEY.search(before) and not names.is_secret_name(before):
            span = _of_some_key(text, found.end())
            if span:
                yield span
        elif names.is_secret_name(before):
            whole = _NAME_SO_FAR.search(before)
            name = ("\n" + before)[whole.start() if whole else 0 :]
            span = _value_of(text, found, name)
            is_an_object = span and name[1:].lower() == "secret" and _OBJECT_NAME.match(text[span[0] : span[1]])
            if span and not is_an_object:
                position = max(position, span[1])
                yield span
        found = _PAIR.search(lower, position)


def _field(text, start):
    # type: (str, int) -> tuple[int, int]
    inner = _TEXT_OF_A_TAG.match(text, start) if text[start - 1] == ">" else None
    if inner:
        return inner.span(inner.lastindex or 0)
    return values.quoted(text, start) or _with_later_words(text, values.word(text, start), True)


def _in_two_fields(text, lower):
    # type: (str, str) -> Iterator[tuple[int, int]]
    position = 0
    for found in _NAME_THEN_VALUE.finditer(lower):
        if found.start() >= position and names.is_secret_name(text[found.start("name") : found.end("name")]):
            start, position = _field(text, found.end())
            yield start, position
    position = 0
    for found in _VALUE_FIRST.finditer(lower):
        if found.start() >= position:
            start, position = values.argument(text, found.end())
            name = _THEN_NAME.match(lower, position)
            if name and names.is_secret_name(text[name.start("name") : name.end("name")]):
                yield start, position


def spans(text, lower):
    # type: (str, str) -> list[tuple[int, int]]
    found = list(_named(text, lower))
    if "value" in lower:
        found += _in_two_fields(text, lower)
    if "nil" in text:
        found += [one.span(2) for one in _UNNAMED_FIELDS.finditer(text) if names.is_secret_name(one.group(1))]
    return found


def spans_after(line_before, text):
    # type: (str, str) -> list[tuple[int, int]]
    """YAML and indented JSON put a variable's name on one line, and its value on the next."""
    value = _ANY_VALUE_FIELD.search(text.lower()) if "alue" in text else None
    name = value and _NAME_AT_THE_END.search(line_before[-120:].lower())
    return [_field(text, value.end())] if value and name and names.is_secret_name(name.group("name")) else []
