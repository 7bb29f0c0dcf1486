"""One login to Keystone, and the list of Nova's servers, as the kubelet's provider would get them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..text import as_text
from .machine import Unavailable
from .web import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .web import Response

MAX_PAGES = 500


class Session:
    def __init__(self, settings, timeout, ca_text):
        # type: (dict[str, str], float, str | None) -> None
        self._trust = {"cafile": settings.get("ca-file") or None, "cadata": as_text(ca_text) if ca_text else None}
        self._settings = settings
        self._timeout = timeout
        self._token = ""

    def _request(self, url, body=None):
        # type: (str, Any) -> Response
        headers = {"X-Auth-Token": self._token} if self._token else {}
        return request(url, self._timeout, "POST" if body else "GET", headers, body, self._trust, use_proxy=True)

    def _versioned_url(self):
        # type: () -> str
        url = self._settings["auth-url"].rstrip("/")
        if re.search(r"/v(2\.0|3)$", url):
            return url
        offered = self._request(url + "/").json().get("versions", {}).get("values", [])
        return url + ("/v3" if any(version.get("id", "").startswith("v3") for version in offered) else "/v2.0")

    def _either(self, id_key, name_key):
        # type: (str, str) -> dict[str, Any]
        if self._settings.get(id_key):
            return {"id": self._settings[id_key]}
        return {"name": self._settings[name_key]} if self._settings.get(name_key) else {}

    def _v3_body(self):
        # type: () -> dict[str, Any]
        domain = self._either("domain-id", "domain-name")
        user, project = self._either("user-id", "username"), self._either("tenant-id", "tenant-name")
        for named in (user, project):
            if "name" in named:
                named["domain"] = domain
        user["password"] = self._settings["password"]
        auth = {"identity": {"methods": ["password"], "password": {"user": user}}}  # type: dict[str, Any]
        if self._settings.get("trust-id"):
            auth["scope"] = {"OS-TRUST:trust": {"id": self._settings["trust-id"]}}
        elif project:
            auth["scope"] = {"project": project}
        return {"auth": auth}

    def _v2_body(self):
        # type: () -> dict[str, Any]
        login = {"username": self._settings.get("username"), "password": self._settings["password"]}
        auth = {"passwordCredentials": login}  # type: dict[str, Any]
        for key, value in self._either("tenant-id", "tenant-name").items():
            auth["tenant" + key.title()] = value
        return {"auth": auth}

    def log_in(self):
        # type: () -> tuple[int, dict[str, str]]
        """Send the password once. Return the status, and each region's compute endpoint."""
        url = self._versioned_url()
        v3 = url.endswith("/v3")
        answer = self._request(url + ("/auth/tokens" if v3 else "/tokens"), self._v3_body() if v3 else self._v2_body())
        if answer.status >= 300:
            return answer.status, {}
        body = answer.json()
        self._token = answer.headers["X-Subject-Token"] if v3 else body["access"]["token"]["id"]
        catalog = body["token"].get("catalog", []) if v3 else body["access"].get("serviceCatalog", [])
        endpoints = [point for service in catalog if service["type"] == "compute" for point in service["endpoints"]]
        return answer.status, {
            point.get("region") or point.get("region_id") or "": point.get("url") or point.get("publicURL")
            for point in endpoints
            if point.get("interface", "public") == "public"
        }

    def server_names(self, endpoint):
        # type: (str) -> list[str]
        names = []  # type: list[str]
        url = first = endpoint.rstrip("/") + "/servers"
        for _ in range(MAX_PAGES):
            answer = self._request(url)
            if answer.status != 200:
                raise Unavailable("Nova answered %d to the list of servers" % answer.status)
            page = answer.json()
            names += [server["name"] for server in page["servers"]]
            following = [link["href"] for link in page.get("servers_links", []) if link["rel"] == "next"]
            if not following:
                return names
            # Nova behind a proxy often links to its inner address. The token stays with the catalogue's.
            url = first + "?" + following[0].partition("?")[2]
        raise Unavailable("Nova's list of servers has over %d pages" % MAX_PAGES)


def probe(settings, timeout, ca_text=None):
    # type: (dict[str, str], float, str | None) -> dict[str, Any]
    if not (settings.get("auth-url") and settings.get("password")):
        raise Unavailable("the cloud config is missing, or has no auth-url or password")
    session = Session(settings, timeout, ca_text)
    region = settings.get("region", "")
    found = {"region": region, "status": None, "regions": [], "servers": None, "error": None}  # type: dict[str, Any]
    try:
        found["status"], endpoints = session.log_in()
        found["regions"] = sorted(endpoints)
        if region in endpoints or (not region and len(endpoints) == 1):
            found["servers"] = session.server_names(endpoints.get(region) or endpoints[found["regions"][0]])
    except Unavailable as error:
        found["error"] = error.args[0]
    except (AttributeError, KeyError, TypeError):
        found["error"] = "the answer was not Keystone's or Nova's"
    return found
