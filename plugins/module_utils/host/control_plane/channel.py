"""One connection, a layer at a time. An HTTP library would not say at which layer it failed."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import errno
import socket
import ssl

from ...model.facts import NAME, NO_ANSWER, NO_SUCH_NAME, OPEN, ROUTE, TCP
from ...parsers.addresses import host_and_port, is_address, split_endpoint
from ...text import as_text

try:
    from http.client import HTTPConnection, HTTPException
except ImportError:
    from httplib import HTTPConnection, HTTPException  # type: ignore[import-not-found,no-redef]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..machine import Machine

MAX_BODY_BYTES = 4 << 20
FAILURES = (EnvironmentError, HTTPException, ValueError)
_PARTIAL_CHAIN = 0x80000  # Go trusts any certificate that it is given, and OpenSSL only a root without this


def seconds_for_a_step(machine):
    # type: (Machine) -> float
    return min(machine.timeout, 12) / 3


def words_for(error):
    # type: (Exception) -> str
    if isinstance(error, socket.timeout) or "timed out" in as_text(error):
        return NO_ANSWER
    words = getattr(error, "reason", None) or getattr(error, "strerror", None) or error
    return as_text(words).replace("_", " ").lower() or "the connection was closed"


def knock(machine, endpoint):
    # type: (Machine, str) -> tuple[str | None, str]
    """Open a TCP connection and close it. Return the step that failed, if any, and the outcome."""
    host, port = split_endpoint(endpoint)
    try:
        machine.connect(host, port, seconds_for_a_step(machine)).close()
    except socket.gaierror:
        return NAME, NO_SUCH_NAME
    except EnvironmentError as error:
        return ROUTE if error.errno == errno.ENETUNREACH else TCP, words_for(error)
    return None, OPEN


def tls_context(authority=None, certificate=None, key=None):
    # type: (str | None, str | None, str | None) -> ssl.SSLContext
    """`authority` is a text, and the others are paths. Names are the judge's to compare."""
    context = ssl.SSLContext(getattr(ssl, "PROTOCOL_TLS_CLIENT", ssl.PROTOCOL_SSLv23))
    context.check_hostname = False
    context.verify_mode = ssl.CERT_REQUIRED if authority else ssl.CERT_NONE
    if authority:
        context.load_verify_locations(cadata=authority)
        context.verify_flags |= _PARTIAL_CHAIN
    if certificate:
        context.load_cert_chain(certificate, key, password=lambda: "")
    return context


def open_socket(machine, endpoint, context):
    # type: (Machine, str, ssl.SSLContext | None) -> socket.socket
    host, port = split_endpoint(endpoint)
    plain = machine.connect(host, port, seconds_for_a_step(machine))
    return context.wrap_socket(plain, server_hostname=None if is_address(host) else host) if context else plain


def ask(machine, endpoint, context, path, body=None, token=None):
    # type: (Machine, str, ssl.SSLContext | None, str, str | None, str | None) -> tuple[int, str]
    """GET, or POST with a body. Raises one of FAILURES."""
    connection = HTTPConnection(str(host_and_port(endpoint)))
    connection.sock = open_socket(machine, endpoint, context)
    try:
        headers = {"Authorization": str("Bearer " + token)} if token else {}
        connection.request("POST" if body else "GET", path, body, headers)
        answer = connection.getresponse()
        return answer.status, as_text(answer.read(MAX_BODY_BYTES))
    finally:
        connection.close()
