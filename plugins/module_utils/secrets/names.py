"""Which names hold a secret, be they variables, flags, fields or headers, and which values never are one."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

MASK = "REDACTED"

_KINDS_OF_KEY = (
    "api|access|secret|private|priv|certificate|activation|licen[sc]e|account|encryption|encrypt|signing|auth|shared|"
    "client|master|session|app|application|ssh|tls|admin|storage|subscription|unseal|hmac|registration"
)
# "pass", "pw" and "auth" count only as words of their own: not in "bypass", "upw" or "oauth".
_STARTS_A_WORD = r"(?:(?<![a-z])|(?<=\\n)|(?<=db)|(?<=bind)|(?<=root)|(?<=store)|(?<=key)|(?<=ssh)|(?<=admin))"
PASSWORD = r"(?:pass(?:word|wd|phrase|code)|pwd|%s(?:pass|pw))" % _STARTS_A_WORD
# The end of a secret's name, in lower case. "token_file" and "secretName" end otherwise, and hold none.
ENDING = (
    r"(?:%s|secret|token|credential|creds|(?:%s)[-_. ]?key|key[-_]?data|%s(?:auth|psk|otp)|authorization|cookie|"
    r"docker(?:configjson|cfg)|session[-_]?id|secret[-_]?id)"
    r"(?:s|[-_.]?(?:value|data|hash|b64|base64|string|plain|old|new|confirm|[0-9]{1,2}))?"
) % (PASSWORD, _KINDS_OF_KEY, _STARTS_A_WORD)

_SECRET_NAME = re.compile(ENDING + r"\Z")
_CAMEL_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])(.)")
_NO_SECRET = re.compile(
    r"(?:true|false|yes|no|on|off|nil|null|none|always|on_create|enabled|disabled|required|optional|"
    r"<[\w -]{1,30}>|\*+|\.\.\.|\[?REDACTED\]?|VALUE_SPECIFIED_IN_NO_LOG_PARAMETER|NOT_LOGGING_\w+|"
    r"\$\{[A-Z_]+\}|\$[A-Z]+_[A-Z_]+|\{\{ [^{}]* \}\}|"
    r"~?/(?:etc|var|run|usr|opt|srv|tmp|home|root|mnt|proc|sys|dev|\.\w+)(?:/[\w.@-]*)*|\W?)\Z",
    re.IGNORECASE,
)


def is_secret_name(name):
    # type: (str) -> bool
    tail = name[-60:]
    return bool(_SECRET_NAME.search(tail.lower()) or _SECRET_NAME.search(_CAMEL_HUMP.sub(r"_\1", tail).lower()))


def is_no_secret(value):
    # type: (str) -> bool
    """A switch, a path or a placeholder says how a secret is used, and is worth reading."""
    return bool(_NO_SECRET.match(value))
