"""Removes secrets from text: those with a telling shape or label, and those whose value is known."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from .secrets import names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

MASK = "REDACTED"
SHORTEST_KNOWN_SECRET = 4

_LABEL = (
    r"(?:pass(?:word|wd|phrase)|secret(?:[-_]?(?:access[-_]?)?key)?|token|api[-_]?key|access[-_]?key|"
    r"private[-_]?key|key[-_]data|certificate[-_]?key|_pass|_pwd|\bauth)"
)
_QUOTE = r"\\{0,8}[\"']"
# Go wraps errors as "label: reason". These words start a reason, and rules have to see them.
_REASON = r"(?:open|no|not|failed|unable|error|cannot|could|invalid|dial|context|Get|Post|Unauthorized|x509)\b"
_KEY_BEGIN = re.compile(r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----")
_KEY_END = re.compile(r"-----END [A-Z ]{0,30}PRIVATE KEY-----")

# Group 1 is kept, and the rest of the match is masked.
_SHAPES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(://)[^\s/:@\"']{0,200}:[^\s\"']{0,200}(?=@[\w\[])",
        r"(\b(?:Bearer|Basic) )(?=[a-z]{0,40}[^a-z\s]|[a-z]{16})[\w.~+/=-]{8,}",
        r"(%s(?:%s)? ?[=:] ?\\{0,8}\")(?:[^\"\\]|\\[^\"])+" % (_LABEL, _QUOTE),
        r"(%s(?:%s)? ?[=:] ?u?\\{0,8}')[^']+" % (_LABEL, _QUOTE),
        r"(%s[ \t]{0,40}(?:=[ \t]{0,40}|:[ \t]{0,40}(?!%s)))(?!u?%s)[^\s\"'\\]+" % (_LABEL, _REASON, _QUOTE),
        r"(--[\w-]{0,40}%s(?: +|%s, u?%s))(?!-)[^\s\"'\\]+" % (_LABEL, _QUOTE, _QUOTE),
        r"(\blogin\b.{0,200}? -p ?)\S+",
        r"(\bcertificate key:\s{0,4})[0-9a-f]{64}",
        r"((?<![\w.-])[a-z0-9]{6}\.)(?=[a-z]{0,15}[0-9])[a-z0-9]{16}(?![\w-]|\.\w)",
        r"()\beyJ[\w-]{8,}\.[\w.-]{8,}",
        r"()\bsha256~[\w-]{20,}",
        r"()LS0tLS1CRUdJTi[\w+/=]{20,}",
    )
]
_WORTH_A_LOOK = re.compile(r"pass|pwd|secret|token|key|auth|bearer|basic|login|@|eyj|sha256~|ls0t|\.[a-z0-9]{16}")


def _without_private_keys(text):
    # type: (str) -> str
    kept = []
    position = 0
    begin = _KEY_BEGIN.search(text)
    while begin:
        kept += [text[position : begin.start()], MASK]
        end = _KEY_END.search(text, begin.end())
        position = end.end() if end else len(text)
        begin = _KEY_BEGIN.search(text, position)
    return "".join(kept) + text[position:]


def redact(text):
    # type: (str) -> str
    if not _WORTH_A_LOOK.search(text.lower()):
        return text
    text = _without_private_keys(text)
    for shape in _SHAPES:
        text = shape.sub(r"\g<1>" + MASK, text)
    return text


def secret_values(pairs):
    # type: (Iterable[tuple[str, str | None]]) -> list[str]
    """Return the secrets among (name, value) pairs: an environment, a command's flags, or a file's settings."""
    return [value for name, value in pairs if value and names.is_secret_name(name) and not names.is_no_secret(value)]


class Redactor:
    """Also removes known values, where they stand alone: the password "node" leaves "origin-node" whole."""

    def __init__(self, secrets=()):
        # type: (Iterable[str]) -> None
        known = sorted({secret for secret in secrets if len(secret) >= SHORTEST_KNOWN_SECRET}, key=len)[::-1]
        forms = [
            r"(?<![\w./-])%s(?![\w/-]|\.\w)" % re.escape(secret)
            if re.match(r"[A-Za-z]{1,15}$|.{1,7}$", secret)
            else re.escape(secret)
            for secret in known
        ]
        self._known = re.compile("|".join(forms)) if forms else None
        self.knows_any = bool(forms)

    def text(self, text):
        # type: (str) -> str
        return redact(self._known.sub(MASK, text) if self._known else text)

    def prose(self, text):
        # type: (str) -> str
        return self._known.sub(MASK, text) if self._known else text

    def name(self, text):
        # type: (str) -> str
        return text

    def lines(self, lines):
        # type: (Iterable[str]) -> list[str]
        """Redact line by line, and drop the body of a private key that spans lines."""
        kept = []  # type: list[str]
        in_key = False
        for line in lines:
            if kept and kept[-1].rstrip().endswith("certificate key:"):  # kubeadm prints it on the next line
                kept.append(self.text(re.sub(r"[0-9a-f]{64}", MASK, line)))
                continue
            if in_key and re.search(r"(?:^|\s)[A-Za-z0-9+/=]{4,}\s*$", line) and not _KEY_END.search(line):
                continue
            in_key = bool(_KEY_BEGIN.search(line)) and not _KEY_END.search(line)
            kept.append(self.text(line))
        return kept
