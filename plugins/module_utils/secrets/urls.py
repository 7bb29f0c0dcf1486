"""Secrets in URLs: whoever stands before the host, and whatever the query holds that is not known to be harmless."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from . import seldom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_HOST = r"@(?=[\w\[])(?!sha(?:256|512):)"
# The user may be an e-mail address or a bare token, and people do not escape a password's "/", "@", "#" or spaces.
_USER_AND_PASSWORD = r"[^\s/:\"'\[]{0,200}:(?![0-9]{1,5}(?:[/\s\"'\\,:;)]|\Z))(?:(?!://|\", )\S){0,400}"
_WITH_SPACES = r"[\w.@-]{1,80}:(?![0-9]{1,5}\b)[^\s@/]{1,40}(?: [^\s@/:]{1,40}){1,5}"
_USERINFO = seldom.pattern(
    r":(?:\\{0,8}/){2}(%s|[^\s/\"'?,]{1,2000}|%s)%s" % (_USER_AND_PASSWORD, _WITH_SPACES, _HOST),
)
# A proxy is often set with no scheme, and Go's MySQL driver takes user:password@tcp(host).
_WITHOUT_A_SCHEME = seldom.pattern(
    r"(?<![^\s=\"'(])(?!system:)[\w.%@-]{1,80}:(?!//)([^\s\"'/]{1,200})@(?=tcp\(|[\w-]+(?:\.[\w-]+)*:[0-9]|[\w-]+\.[\w.-]+)"
)
_QUERY = seldom.pattern(r"(?<=[\w/])[?#]([\w.%\[\]-]{1,80}=(?:[^\s\"'<>\\]|\\{1,4}u0026)*)")
_PARAMETER = seldom.pattern(r"(?:^|&amp;|&|\\+u0026)([^=&]*)=([^&\\]*)")
_HARMLESS_NAME = seldom.pattern(
    r"(?i)(?:(?:field|label)Selector|resourceVersion(?:Match)?|timeout(?:Seconds)?|limit|dryRun|fieldManager|"
    r"scope|service|ns|arch|repo|release|infra|content|ref|format|(?:api-)?version|name|container|path|exclude)\Z"
)
_HARMLESS_VALUE = seldom.pattern(r"(?:[0-9]{0,4}|true|false)\Z")


def _in_queries(text):
    # type: (str) -> Iterator[tuple[int, int]]
    for query in _QUERY.finditer(text):
        for one in _PARAMETER.finditer(query.group(1).rstrip(":,.;)]}")):
            if not _HARMLESS_NAME.match(one.group(1)) and not _HARMLESS_VALUE.match(one.group(2)):
                yield query.start(1) + one.start(2), query.start(1) + one.end(2)


def userinfo(text):
    # type: (str) -> list[tuple[int, int]]
    if "@" not in text:
        return []
    return [found.span(1) for pattern in (_USERINFO, _WITHOUT_A_SCHEME) for found in pattern.finditer(text)]


def spans(text):
    # type: (str) -> list[tuple[int, int]]
    return userinfo(text) + (list(_in_queries(text)) if "?" in text or "#" in text else [])
