"""The lab's one mock: Keystone, Nova, and the clouds' metadata services.

Usage: cloud_server.py ADDRESS PORT SETTINGS_FILE REQUEST_LOG. The settings are read for each request.
test_real_openstack.py holds Keystone v3 and Nova to the real ones. v2.0, which they have dropped, is off by default.
"""

import json
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlparse

PAGE_SIZE = 2
SESSION_TOKEN = "planted-keystone-token-Zr81"
EXPIRES = "2099-01-01T00:00:00.000000Z"
DOMAINS = [{"id": "default"}, {"name": "Default"}]
PROJECT = {"id": "t1", "name": "t"}
NOT_FOUND = 404, "<title>404 Not Found</title>"
UNAUTHORIZED = 401, {"error": {"code": 401, "title": "Unauthorized"}}
BAD_REQUEST = 400, {"error": {"code": 400, "title": "Bad Request"}}


def _is(given, wanted_id, wanted_name):
    if "id" in given:
        return given["id"] == wanted_id
    return given["name"] == wanted_name and given["domain"] in DOMAINS


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        with open(self.server.log, "a") as log:
            print(self.command, self.path, file=log)

    @property
    def settings(self):
        return json.loads(self.server.settings_file.read_text())

    @property
    def own_url(self):
        return f"{self.server.scheme}://{self.headers['Host']}"

    @property
    def nova_url(self):
        return self.settings.get("nova_url") or f"{self.own_url}/v2.1"

    def reply(self, status, body):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if isinstance(body, str) else "application/json")
        self.send_header("Content-Length", str(len(data)))
        if status == 201:
            self.send_header("X-Subject-Token", SESSION_TOKEN)
        self.end_headers()
        self.wfile.write(data)

    def v3_login(self, auth):
        user, scope = auth["identity"]["password"]["user"], auth.get("scope")
        project = (scope or {}).get("project", {})
        if any("name" in named and not named.get("domain") for named in (user, project)):
            return BAD_REQUEST
        if not _is(user, "u1", "kube") or user["password"] != self.settings["password"]:
            return UNAUTHORIZED
        if not scope:
            return 201, {"token": {"expires_at": EXPIRES}}
        if not project or not _is(project, *PROJECT.values()):
            return UNAUTHORIZED
        region = self.settings["region"]
        endpoint = {"region": region, "region_id": region, "interface": "public", "url": self.nova_url}
        catalog = [{"type": "compute", "endpoints": [endpoint]}]
        return 201, {"token": {"expires_at": EXPIRES, "project": PROJECT, "catalog": catalog}}

    def v2_login(self, auth):
        token = {"id": SESSION_TOKEN, "expires": EXPIRES}
        if auth["passwordCredentials"] != {"username": "kube", "password": self.settings["password"]}:
            return UNAUTHORIZED
        if not auth.keys() & {"tenantId", "tenantName"}:
            return 200, {"access": {"token": token, "serviceCatalog": []}}
        if auth.get("tenantId") != PROJECT["id"] and auth.get("tenantName") != PROJECT["name"]:
            return UNAUTHORIZED
        catalog = [{"type": "compute", "endpoints": [{"region": self.settings["region"], "publicURL": self.nova_url}]}]
        return 200, {"access": {"token": {**token, "tenant": PROJECT}, "serviceCatalog": catalog}}

    def do_POST(self):
        auth = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["auth"]
        logins = {"/v3/auth/tokens": self.v3_login, "/v2.0/tokens": self.settings.get("v2") and self.v2_login}
        login = logins.get(urlparse(self.path).path)
        self.reply(*(login(auth) if login else NOT_FOUND))

    def details(self, name):
        """A kubelet does not register before its server has an address."""
        address = self.settings.get("addresses", {}).get(name)
        networks = {"lab": [{"addr": address, "version": 4, "OS-EXT-IPS:type": "fixed"}]} if address else {}
        return {"addresses": networks, "flavor": {"id": "1"}}

    def servers(self, query):
        if self.headers["X-Auth-Token"] != SESSION_TOKEN:
            return UNAUTHORIZED
        stopped = self.settings.get("stopped", [])
        newest_first = [
            {"id": f"00000000-0000-0000-0000-{number + 1:012d}", "name": name, "status": status, **self.details(name)}
            for number, name in enumerate(self.settings["servers"])
            for status in ["SHUTOFF" if number in stopped else "ACTIVE"]
        ][::-1]
        if "marker" in query and query["marker"] not in [server["id"] for server in newest_first]:
            return 400, {"badRequest": {"code": 400}}
        page = [
            server if self.path.partition("?")[0].endswith("/detail") else {key: server[key] for key in ("id", "name")}
            for server in newest_first
            if server["id"] < query.get("marker", "z")
            and re.search(query.get("name", ""), server["name"])
            and query.get("status", server["status"]) == server["status"]
        ][:PAGE_SIZE]
        if len(page) < PAGE_SIZE:
            return 200, {"servers": page}
        # A full page has a link even when nothing follows it.
        link = f"{self.own_url}{urlparse(self.path).path}?{urlencode({**query, 'marker': page[-1]['id']})}"
        return 200, {"servers": page, "servers_links": [{"rel": "next", "href": link}]}

    def do_GET(self):
        url = urlparse(self.path)
        metadata = self.settings["metadata"].get(self.client_address[0], {})
        link = {"rel": "self", "href": f"{self.settings.get('advertised') or self.own_url}/v3/"}
        version = {"id": "v3.14", "status": "stable", "links": [link]}
        if url.path in metadata:
            self.reply(200, metadata[url.path])
        elif url.path == "/":
            self.reply(300, {"versions": {"values": [version]}})
        elif url.path in ("/v3", "/v3/"):
            self.reply(200, {"version": version})
        elif url.path in ("/v2.1/servers", "/v2.1/servers/detail"):
            self.reply(*self.servers(dict(parse_qsl(url.query))))
        else:
            self.reply(*NOT_FOUND)


class Server(ThreadingHTTPServer):
    scheme = "http"

    def __init__(self, address, port, settings_file, log, handler=Handler):
        super().__init__((address, int(port)), handler)
        self.settings_file, self.log = Path(settings_file), log


if __name__ == "__main__":
    Server(*sys.argv[1:]).serve_forever()
