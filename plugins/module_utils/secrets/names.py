"""Which names hold a secret, be they variables, flags, fields or headers, and which values never are one."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

MASK = "REDACTED"
# Every secret's name has one of these near its end.
STEM = r"(?:pass|pw|secret|token|cred|key|auth|psk|otp|cookie|dockerc|session)"

_KINDS_OF_KEY = (
    "api|access|secret|private|priv|certificate|activation|licen[sc]e|account|encryption|encrypt|signing|auth|shared|"
    "client|master|session|app|application|ssh|tls|admin|storage|subscription|unseal|hmac|registration"
)
# "pass", "pw" and "auth" count only as words of their own: not in "bypass" or "oauth".
_STARTS_A_WORD = r"(?:(?<![a-z])|(?<=\\n)|(?<=db)|(?<=bind)|(?<=root)|(?<=store)|(?<=key)|(?<=ssh)|(?<=admin))"
_PASSWORD = r"(?:pass(?:word|wd|phrase|code)|pwd|%s(?:pass|pw))" % _STARTS_A_WORD
_OTHER = (
    r"secret|token|credential|creds|(?:%s)[-_. ]?key|key[-_]?data|%s(?:auth|psk|otp)|authorization|cookie|"
    r"docker(?:configjson|cfg)|session[-_]?id|secret[-_]?id"
) % (_KINDS_OF_KEY, _STARTS_A_WORD)
# "token_file" and "secretName" end otherwise, and hold no secret.
_END = r"(?:s|[-_.]?(?:value|data|hash|b64|base64|string|plain|old|new|confirm|[0-9]{1,2}))?\Z"
_PASSWORD_NAME = re.compile(_PASSWORD + _END)
_SECRET_NAME = re.compile("(?:%s|%s)%s" % (_PASSWORD, _OTHER, _END))
_CAMEL_HUMP = re.compile(r"(?<=[a-z0-9])([A-Z][a-z]+)\Z")
_NO_SECRET = re.compile(
    r"(?:(?:true|false|yes|no|nil|null|none|True|False|None|YES|NO|always|on_create|enabled|disabled|[01])[.,]?|"
    r"<[A-Za-z _-]{1,30}>|\*+|\.\.\.|\[?(?:REDACTED|redacted)\]?|VALUE_SPECIFIED_IN_NO_LOG_PARAMETER|NOT_LOGGING_\w+|"
    r"\$\{[A-Z_]+\}|\$[A-Z]+_[A-Z_]+|\{\{ [a-z_ .|]+ \}\}|"
    r"~?/(?:etc|var|run|usr|opt|srv|tmp|home|root|mnt|proc|sys|dev|\.[a-z]+)(?:/[a-z0-9_./-]*)?|"
    r"(?:[\w.-]*/[\w./-]*|[a-z_.-]+)\.(?:key|pem|crt|json|conf|csv|ya?ml|kubeconfig)|\W?)\Z"
)


def _ends_like(pattern, name):
    # type: (re.Pattern[str], str) -> bool
    tail = name[-32:]
    return bool(pattern.search(tail.lower()) or pattern.search(_CAMEL_HUMP.sub(r"_\1", tail).lower()))


def is_secret_name(name):
    # type: (str) -> bool
    return _ends_like(_SECRET_NAME, name)


def is_password_name(name):
    # type: (str) -> bool
    """People choose passwords, so one may be a plain word, or several. Programs make the other secrets."""
    return _ends_like(_PASSWORD_NAME, name)


def is_no_secret(value):
    # type: (str) -> bool
    """A switch, a path or a placeholder says how a secret is used, and is worth reading."""
    return bool(_NO_SECRET.match(value))
