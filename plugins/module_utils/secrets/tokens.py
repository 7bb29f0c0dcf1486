"""Secrets that show themselves: private keys, password hashes, tokens of a known make, and anything random."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

KEY_BEGIN = re.compile(r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
KEY_END = re.compile(r"-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----")

# Each starts with fixed text, which makes the search quick. Group 1 is the secret.
_MAKES = [
    re.compile(pattern)
    for pattern in (
        r"\.(?<=(?<![\w.-])[a-z0-9]{6}\.)(?=[a-z]{0,15}[0-9])([a-z0-9]{16})(?![\w-]|\.\w)",  # its id is public
        r"(K10[0-9a-f]{4,64}::[^\s\"'\\,]+)",  # k3s and RKE2
        r"(eyJ(?<![\w-]eyJ)[\w-]{8,}\.[\w.-]{8,})",
        r"(sha256~[\w-]{20,})",
        r"(LS0tLS1CRUdJTi[\w+/=]{20,})",  # PEM, in base64 again
        r"(\$(?:1|2[abxy]?|5|6|7|y|gy|apr1|argon2i?d?|pbkdf2[\w-]{0,8}|scrypt)\\{0,4}\$[\w./$=,+\\-]{7,}[\w./=])",
        r"(\{S?(?:SHA|MD5)[0-9]{0,3}\}[\w+/=]{12,})",
        r"\$ANSIBLE_VAULT;[\w.;]{1,60}((?:(?:\s|\\+n){1,40}[0-9a-f]{2,})+)",
        r"(A[KS]IA[A-Z0-9]{16})\b",
        r"(g(?:h[pousr]_|ithub_pat_|lpat-)[\w-]{20,})",
        r"hooks\.slack\.com/services/([\w/]+)",
        r"IDENTIFIED BY \\*'([^']{1,200})",
        r"(xox[abprs]-[\w-]{10,})",
        r"ertificate key:(?:\s|\\+n|\\*\", \\*\"){0,12}([0-9a-f]{64})",
    )
]
_AFTER_A_SCHEME = re.compile(r"b(?:earer|asic) (?=[a-z]{0,40}[0-9_=+~]|[a-z]{16}|[\w-]+\.\w)([\w.~+/=-]{8,})")
_RUN = re.compile(r"(?<![\w+/-])[\w+/-]{20,}={0,2}")
# Public, though random: a certificate request's name, a fingerprint or a checksum, and Ansible's mark for sudo.
_PUBLIC = re.compile(r"(?i)(?:sha(?:1|256|384|512)[:-]|h1:)\Z")
_PUBLIC_PART = re.compile(
    r"node-csr-[\w-]*|sha(?:256|384|512)-.*|BECOME-SUCCESS-\w+|(?<![A-Za-z0-9])[0-9a-f]+(?![A-Za-z0-9])"
)
_WORDS = re.compile(
    r"[A-Z]?[a-z]{3,}|(?<![A-Za-z0-9])(?:[A-Z0-9]+|[a-z0-9]+)(?![A-Za-z0-9])|[A-Z]{3,5}(?=[A-Z][a-z]{3})"
)
_UNBROKEN = re.compile(r"[A-Za-z0-9+]{8}")
_MIXED_CASE = re.compile(r"[a-z][0-9]*[A-Z]|[0-9][A-Z][a-z]")
_LOWER_CASE_TOKEN = re.compile(r"(?=(?:[a-z]*[0-9]+[a-z]){3})(?=[0-9a-f]*[g-z])[a-z0-9]{24,}\Z")
SHORTEST_RANDOM = 16
FEWEST_CAPITALS = 3  # Alibaba Cloud calls its hosts iZ...Z


def is_random(text):
    # type: (str) -> bool
    """Names, however long, are mostly words. Digests, uids and other hex are public, unless a name says otherwise."""
    if not _MIXED_CASE.search(text):
        return bool(_LOWER_CASE_TOKEN.match(text))
    text = _PUBLIC_PART.sub("", text)
    if sum(letter.isupper() for letter in text) < FEWEST_CAPITALS or not _UNBROKEN.search(text):
        return False
    length = len(text) - sum(map(text.count, "/_-="))
    return length >= SHORTEST_RANDOM and 2 * len("".join(_WORDS.findall(text))) < length


def _random(text):
    # type: (str) -> Iterator[tuple[int, int]]
    for run in _RUN.finditer(text):
        word, start = run.group(), run.start()
        if not (_MIXED_CASE.search(word) or word.isalnum()) or _PUBLIC.search(text, max(0, start - 8), start):
            continue
        if text[start - 1 : start + 1] == "\\n":
            word, start = word[1:], start + 1
        parts = word.split("/")
        is_a_path = sum(part.islower() and part.isalpha() and len(part) > 2 for part in parts) > 1
        for part in parts if is_a_path or not is_random(word) else [word]:
            if is_random(part):
                yield start, start + len(part)
            start += len(part) + 1


def _private_keys(text):
    # type: (str) -> Iterator[tuple[int, int]]
    begin = KEY_BEGIN.search(text)
    while begin:
        end = KEY_END.search(text, begin.end())
        position = end.end() if end else len(text)
        yield begin.start(), position
        begin = KEY_BEGIN.search(text, position)


def of_a_known_make(text):
    # type: (str) -> list[tuple[int, int]]
    return [found.span(1) for make in _MAKES for found in make.finditer(text)] + list(_private_keys(text))


def spans(text, lower):
    # type: (str, str) -> list[tuple[int, int]]
    return of_a_known_make(text) + [found.span(1) for found in _AFTER_A_SCHEME.finditer(lower)] + list(_random(text))
