"""Secrets on command lines, where only the program knows that `-p` or the last word is a password."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from . import seldom, values
from .values import NEXT_WORD, QUOTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Long flags that are called what they are, such as --password and --creds, are found by their names.
_SECRET_FLAGS = {
    "curl": ("-u", "-U", "--user", "--proxy-user", "-b", "--oauth2-bearer"),
    "etcdctl": ("-u", "--user", "--username"),
    "ctr": ("-u", "--user"),
    "crictl": ("-u",),
    "smbclient": ("-U", "--user"),
    "net": ("-U", "--user"),
    "sshpass": ("-p",),
    "login": ("-p",),
    "useradd": ("-p",),
    "usermod": ("-p",),
    "mysql": ("-p",),
    "mysqldump": ("-p",),
    "mysqladmin": ("-p",),
    "mongo": ("-p",),
    "ldapsearch": ("-w",),
    "ldapadd": ("-w",),
    "ldapmodify": ("-w",),
    "ldapwhoami": ("-w",),
    "redis-cli": ("-a",),
    "ipmitool": ("-P",),
    "openssl": ("-passin", "-passout", "-k"),
    "k3s": ("-t",),
    "rke2": ("-t",),
    "htpasswd": (),
}  # type: dict[str, tuple[str, ...]]
_PROGRAM = seldom.pattern(r"(?:(?<![A-Za-z])|(?<=\\n))(%s)(?=%s)" % ("|".join(sorted(_SECRET_FLAGS)), NEXT_WORD))
_NEXT_WORD = seldom.pattern("%s?(?:,? +|,(?=u?%s))" % (QUOTE, QUOTE))
_PIPED = seldom.pattern(r"\| ?(?:sudo )?(?:chpasswd|passwd |htpasswd -\w*i|[\w ./:-]{1,120}--password-stdin)")
_ECHO = seldom.pattern(r"(?:echo(?: -[ne]+)?|printf(?: \S*%s\S*)?) +")
_BUNDLE = seldom.pattern(r"-[fsSLkv]+(?=u)")  # curl -sku user:password
WORDS_IN_A_COMMAND = 60


def _words(text, position):
    # type: (str, int) -> Iterator[tuple[int, int]]
    for _ in range(WORDS_IN_A_COMMAND):
        gap = _NEXT_WORD.match(text, position)
        if not gap:
            return
        start, position = values.argument(text, gap.end())
        if text[start:position] in ("|", "||", "&&") or (start == position == gap.end()):
            return
        yield start, position
        if text.startswith(";", position):
            return


def _after_flags(text, words, flags):
    # type: (str, list[tuple[int, int]], tuple[str, ...]) -> Iterator[tuple[int, int]]
    for index, (start, end) in enumerate(words):
        bundle = _BUNDLE.match(text, start)
        word = "-" + text[bundle.end() : end] if bundle else text[start:end]
        for flag in flags:
            if word == flag and words[index + 1 :] and not text.startswith("-", words[index + 1][0]):
                yield words[index + 1]
            elif word != flag and word.startswith(flag + "=" if flag[2:] else flag):
                yield values.argument(text, end - len(word[len(flag) :].lstrip("=")))


def _of_htpasswd(text, words):
    # type: (str, list[tuple[int, int]]) -> list[tuple[int, int]]
    """With -b, the password follows the file and the user. With -n too, there is no file."""
    options = "".join(text[start:end] for start, end in words if text.startswith("-", start))
    operands = [span for span in words if not re.match(r"-|[0-9]{1,2}\Z", text[span[0] : span[1]])]
    return operands[1 if "n" in options else 2 :][:1] if "b" in options else []


def spans(text):
    # type: (str) -> list[tuple[int, int]]
    found = []  # type: list[tuple[int, int]]
    read_up_to = {}  # type: dict[str, int]
    for program in _PROGRAM.finditer(text) if " -" in text or "'-" in text or '"-' in text else ():
        name = program.group(1)
        if program.start() >= read_up_to.get(name, 0):
            words = list(_words(text, program.end()))
            read_up_to[name] = words[-1][1] if words else 0
            secret = _of_htpasswd(text, words) if name == "htpasswd" else _after_flags(text, words, _SECRET_FLAGS[name])
            found += list(secret)[:1] if name == "sshpass" else secret  # a later -p is ssh's port
    for pipe in _PIPED.finditer(text) if "|" in text else ():
        echoes = list(_ECHO.finditer(text, max(0, pipe.start() - 400), pipe.start()))
        if echoes:
            found.append((echoes[-1].end(), echoes[-1].end() + len(text[echoes[-1].end() : pipe.start()].rstrip())))
    return found
