"""Where a value ends, however it is quoted, and however often the line around it was escaped."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from . import seldom

QUOTE = r"(?:\\{0,15}[\"']|&quot;|&#(?:34|39|x27);)"
# Between two words of a command, be it written as a line or as a list.
NEXT_WORD = r"(?:%s,? ?(?=u?%s)|[ \t]+)" % (QUOTE, QUOTE)

_OPENING = seldom.pattern(r"[ub]?(?:(\\{0,15})([\"'`])|(&quot;|&#(?:34|39|x27);))")
_QUOTE_OR_LINE_END = seldom.pattern(r"(?<!\\)(\\*)([\"'`\n])")
# What looks like an opening quote closes the text around the name: {"prompt": "Password: ", "rc": 1}.
_ONLY_CLOSES = seldom.pattern(r"(?:, ?u?\\*[\"'][\w-]+\\*[\"']:|, u?\\*[\"'][^\"']|[\]}]+(?:,|\s|\Z)|\s*\Z)")
# A quote inside a value: its escape may have been undone, YAML writes it as '', and a shell as '"'"' or '\''.
_GOES_ON = {
    "'": seldom.pattern(r"[\w!#$%*+@^~=?'-]|\\*\"'\\*\"|\\+''|(?<=\"')\\*\"'"),
    '"': seldom.pattern(r"[\w!#$%*+@^~=?-]"),
    "`": seldom.pattern(r"\w"),
}
_WORD_END = seldom.pattern(
    r"\s|(?<!\\)\\+[nrt](?![a-z]{0,3}[0-9])|(?<!\\)\\*[\"'](?=[\s,:;)\]}>]|\\+[n\"']|[\"']|/>|\Z)|"
    r"[,;&](?=[A-Za-z][\w.-]{0,40}[=:])|</|&quot;|\Z"
)


def word(text, start):
    # type: (str, int) -> tuple[int, int]
    """The span of a value without quotes, less the punctuation that closes the text around it."""
    found = _WORD_END.search(text, start)
    value = text[start : found.start() if found else len(text)]
    closers = "".join(pair[1] for pair in ("()", "[]", "{}") if pair[0] not in value)
    return start, start + len(value.rstrip(",;" + closers))


def _closing(text, start, quote, escapes):
    # type: (str, int, str, int) -> int
    """Each round of escaping doubles the backslashes, so their number tells the closing quote from one inside."""
    for found in _QUOTE_OR_LINE_END.finditer(text, start):
        if found.group(2) == "\n":
            return found.start(2)
        closes = len(found.group(1)) % (2 * escapes + 2) == escapes and found.group(2) == quote
        if closes and not _GOES_ON[quote].match(text, found.end()):
            return found.start(2) - escapes
    return len(text)


def quoted(text, start):
    # type: (str, int) -> tuple[int, int] | None
    """The span between the quotes, or None if no quote opens here. A line cut short ends the value."""
    opening = _OPENING.match(text, start)
    if not opening:
        return None
    start = opening.end()
    if _ONLY_CLOSES.match(text, start):
        return start, start
    if opening.group(3):
        end = text.find(opening.group(3), start)
        return start, end if end >= 0 else len(text)
    return start, _closing(text, start, opening.group(2), len(opening.group(1)))


def argument(text, start):
    # type: (str, int) -> tuple[int, int]
    return quoted(text, start) or word(text, start)
