"""Small HTTP requests with a timeout, on the standard library alone."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json
import ssl

from ..redaction import redact
from ..text import as_text
from .machine import Unavailable

try:
    import urllib.request as urllib_request
    from http.client import HTTPException
except ImportError:
    import urllib2 as urllib_request  # type: ignore[import-not-found,no-redef]
    from httplib import HTTPException  # type: ignore[import-not-found,no-redef]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_BODY_BYTES = 16 << 20


class Response:
    def __init__(self, url, status, headers, body):
        # type: (str, int, Any, str) -> None
        self.url = url
        self.status = status
        self.headers = headers
        self.body = body

    def json(self):
        # type: () -> Any
        try:
            return json.loads(self.body)
        except ValueError:
            raise Unavailable("%s answered %d, and not in JSON" % (redact(self.url), self.status))


def request(url, timeout, method="GET", headers=None, body=None, trust=None, use_proxy=False):
    # type: (str, float, str, dict[str, str] | None, Any, dict[str, Any] | None, bool) -> Response
    """Return any HTTP answer as it is. No redirect is followed, so credentials go only where they were sent."""
    if not url.startswith(("http://", "https://")):
        raise Unavailable("%s is not an http or https URL" % redact(url))
    data = None if body is None else json.dumps(body).encode("utf-8")
    call = urllib_request.Request(url, data, dict(headers or {}, **{"Content-Type": "application/json"}))
    call.get_method = lambda: method  # type: ignore[method-assign]
    try:
        opener = urllib_request.OpenerDirector()
        opener.add_handler(urllib_request.HTTPHandler())
        if use_proxy:
            opener.add_handler(urllib_request.ProxyHandler())
        if url.startswith("https"):
            opener.add_handler(urllib_request.HTTPSHandler(context=ssl.create_default_context(**(trust or {}))))
        answer = opener.open(call, timeout=timeout)
        return Response(url, answer.code, answer.info(), as_text(answer.read(MAX_BODY_BYTES)))
    except (EnvironmentError, HTTPException, ValueError) as error:
        raise Unavailable("%s: %s" % (redact(url), as_text(getattr(error, "reason", None) or error)))
