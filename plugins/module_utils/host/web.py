"""One HTTP request, exactly as asked: no redirect is followed, and nothing is taken from the login's environment.

Ansible's open_url cannot promise that. It reads proxies from os.environ alone, and on 2.9 it sends what ~/.netrc holds.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import contextlib
import json
import ssl
import time

from ..model.cloud import INCONCLUSIVE, UNREACHABLE, UNTRUSTED
from ..redaction import redact
from ..text import as_text
from .machine import Unavailable

try:
    import http.client as http_client
    from urllib.parse import unquote, urlsplit
except ImportError:
    from urllib import unquote  # type: ignore[attr-defined,no-redef]

    import httplib as http_client  # type: ignore[import-not-found,no-redef]
    from urlparse import urlsplit  # type: ignore[import-not-found,no-redef]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_BODY_BYTES = 16 << 20
# OpenSSL's TRUSTED_FIRST and PARTIAL_CHAIN, without Python 3.13's X509_STRICT: it then trusts what Go trusts.
_VERIFY_AS_GO = 0x8000 | 0x80000


class RequestFailed(Unavailable):
    def __init__(self, failure, message):
        # type: (str, str) -> None
        super(RequestFailed, self).__init__(redact(message))
        self.failure = failure


class Response:
    def __init__(self, url, status, headers, body):
        # type: (str, int, dict[str, str], str) -> None
        self.url = url
        self.status = status
        self.headers = headers
        self.body = body

    def json(self):
        # type: () -> Any
        try:
            return json.loads(self.body)
        except ValueError:
            raise RequestFailed(INCONCLUSIVE, "%s answered %d, and not in JSON" % (self.url, self.status))


def origin(url):
    # type: (str) -> tuple[str, str, int]
    """Return a URL's scheme, host and port."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname:
            return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        pass
    raise RequestFailed(UNREACHABLE, "%s is not an http or https URL" % url)


def trusting(ca_text):
    # type: (str | None) -> ssl.SSLContext
    """Trust these certificates alone or, with none, the system's."""
    # A bundle's comments may hold any letters, and `cadata` takes only ASCII.
    context = ssl.create_default_context(cadata=ca_text and ca_text.encode("ascii", "replace").decode("ascii"))
    context.verify_flags = _VERIFY_AS_GO  # type: ignore[assignment]
    return context


def _proxy_login(proxy):
    # type: (str) -> dict[str, str]
    login = urlsplit(proxy).netloc.rpartition("@")[0]
    encoded = base64.b64encode(as_text(unquote(str(login))).encode("utf-8")).decode("ascii")
    return {"Proxy-Authorization": "Basic " + encoded} if login else {}


def request(url, timeout, method="GET", headers=None, body=None, trust=None, proxy=None):
    # type: (str, float, str, dict[str, str] | None, object, ssl.SSLContext | None, str | None) -> Response
    """Return any HTTP answer as it is. `proxy` is an http URL."""
    scheme, host, port = origin(url)
    peer = origin(proxy)[1:] if proxy else (host, port)
    target = urlsplit(url)._replace(scheme="", netloc="", fragment="").geturl() or "/"
    headers = dict({"Content-Type": "application/json", "Accept": "application/json"}, **(headers or {}))
    deadline = None
    try:
        if scheme == "https":
            connection = http_client.HTTPSConnection(peer[0], peer[1], timeout=timeout, context=trust or trusting(None))  # type: http_client.HTTPConnection
        else:
            connection = http_client.HTTPConnection(peer[0], peer[1], timeout=timeout)
        if proxy and scheme == "https":
            connection.set_tunnel(host, port, _proxy_login(proxy))
        elif proxy:
            target = "http://" + urlsplit(url).netloc.rpartition("@")[2] + target
            headers.update(_proxy_login(proxy))
        with contextlib.closing(connection):
            connection.connect()
            deadline = time.time() + timeout
            connection.request(method, target, None if body is None else json.dumps(body), headers)
            answer = connection.getresponse()
            named = {name.lower(): value for name, value in answer.getheaders()}
            return Response(url, answer.status, named, as_text(answer.read(MAX_BODY_BYTES)))
    except (EnvironmentError, http_client.HTTPException, ValueError) as error:
        if isinstance(error, ssl.CertificateError) or getattr(error, "reason", "") == "CERTIFICATE_VERIFY_FAILED":
            raise RequestFailed(UNTRUSTED, "%s: %s" % (url, as_text(error)))
        # A server that took the connection may only be slower than we are patient.
        is_slow = deadline is not None and time.time() >= deadline
        raise RequestFailed(INCONCLUSIVE if is_slow else UNREACHABLE, "%s: %s" % (url, as_text(error)))
