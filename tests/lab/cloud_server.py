"""The lab's one mock: Keystone v2 and v3, Nova, and the clouds' metadata services.

Usage: cloud_server.py ADDRESS PORT SETTINGS_FILE REQUEST_LOG. The settings are read for each request.
"""

import json
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlparse

PAGE_SIZE = 2
SESSION_TOKEN = "planted-keystone-token-Zr81"


def server_record(number, name):
    return {"id": f"00000000-0000-0000-0000-{number:012d}", "name": name, "status": "ACTIVE", "addresses": {}}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        with open(sys.argv[4], "a") as log:
            print(self.command, self.path, file=log)

    @property
    def settings(self):
        return json.loads(Path(sys.argv[3]).read_text())

    @property
    def nova_url(self):
        return f"http://{sys.argv[1]}:{sys.argv[2]}/nova"

    def reply(self, status, body):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("X-Subject-Token", SESSION_TOKEN)
        self.end_headers()
        self.wfile.write(data)

    def do_POST(self):
        auth = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["auth"]
        region, expires = self.settings["region"], "2099-01-01T00:00:00.000000Z"
        if self.path == "/v2.0/tokens":
            password = auth["passwordCredentials"]["password"]
            catalog = [{"type": "compute", "endpoints": [{"region": region, "publicURL": self.nova_url}]}]
            answer = 200, {"access": {"token": {"id": SESSION_TOKEN, "expires": expires}, "serviceCatalog": catalog}}
        elif self.path == "/v3/auth/tokens":
            password = auth["identity"]["password"]["user"]["password"]
            endpoints = [{"region": region, "interface": "public", "url": self.nova_url}]
            answer = 201, {"token": {"expires_at": expires, "catalog": [{"type": "compute", "endpoints": endpoints}]}}
        else:
            return self.reply(404, {})
        return self.reply(*answer) if password == self.settings["password"] else self.reply(401, {"error": {}})

    def do_GET(self):
        url = urlparse(self.path)
        metadata = self.settings["metadata"].get(self.client_address[0], {})
        if url.path in metadata:
            return self.reply(200, metadata[url.path])
        if url.path == "/":
            link = {"rel": "self", "href": f"http://{sys.argv[1]}:{sys.argv[2]}/v3/"}
            return self.reply(300, {"versions": {"values": [{"id": "v3.14", "status": "stable", "links": [link]}]}})
        if not url.path.startswith("/nova/servers"):
            return self.reply(404, {})
        if self.headers["X-Auth-Token"] != SESSION_TOKEN:
            return self.reply(401, {})
        query = {key: values[0] for key, values in parse_qs(url.query).items()}
        servers = [server_record(number, name) for number, name in enumerate(self.settings["servers"])]
        rest = [s for s in servers if s["id"] > query.get("marker", "") and re.search(query.get("name", ""), s["name"])]
        page = {"servers": rest[:PAGE_SIZE]}
        if rest[PAGE_SIZE:]:
            marker = rest[PAGE_SIZE - 1]["id"]
            page["servers_links"] = [{"rel": "next", "href": f"{self.nova_url}/servers?marker={marker}"}]
        return self.reply(200, page)


if __name__ == "__main__":
    ThreadingHTTPServer((sys.argv[1], int(sys.argv[2])), Handler).serve_forever()
