"""The probes of registries and downloads, against servers on this machine's loopback address."""

import base64
import http.server
import json
import threading

import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.host.machine import Machine, Output
from ansible_collections.nodedoctor.cluster.plugins.module_utils.probes import capacity, downloads, registries
from ansible_collections.nodedoctor.cluster.plugins.module_utils.probes.runtime_config import RuntimeConfig, split_image

LOGIN = "Basic " + base64.b64encode(b"me:right").decode()
CRI = '[plugins."io.containerd.grpc.v1.cri".registry'


class FakeHost(Machine):
    """It has these files, and no runtime installed."""

    def __init__(self, files=None):
        super().__init__(3)
        self.files = files or {}

    def read(self, path, tail=False):
        return self.files.get(path)

    def is_file(self, path):
        return path in self.files

    def names_in(self, folder):
        return sorted({path[len(folder) + 1 :].split("/")[0] for path in self.files if path.startswith(folder + "/")})

    def run(self, argv, *_):
        return Output(0, "x86_64\n" if argv[0] == "uname" else "LoadState=not-found\nActiveState=inactive\n", "")


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self):
        path, login = self.path.partition("?")[0], self.headers["Authorization"]
        self.server.seen.append((self.command, path, login))
        realm = f"http://{self.server.realm}:{self.server.server_port}/token"
        if path == "/token":
            return (200, {}) if login == LOGIN else (401, {})
        if path.startswith("/v2/") and login != "Bearer granted":
            return 401, {"WWW-Authenticate": f'Bearer realm="{realm}",service="s"'}
        if path == "/moved":
            return 302, {"Location": f"http://{self.server.realm}:{self.server.server_port}/here"}
        if path == "/private":
            return (200, {}) if login == LOGIN else (401, {})
        if path == "/no-head":
            return (405, {}) if self.command == "HEAD" else (206, {})
        return (200 if "here" in path else 404), {}

    def do_HEAD(self):
        status, headers = self.answer()
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(json.dumps({"token": "granted"}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as made:
        made.seen, made.realm, made.site = [], "127.0.0.1", f"127.0.0.1:{made.server_port}"
        threading.Thread(target=made.serve_forever, args=(0.01,)).start()
        yield made
        made.shutdown()


def requests(**changes):
    return {"public": False, "may_log_in": True, "silent_sites": [], "own_repositories": False, **changes}


def pulls(runtime="docker", names=(), **changes):
    images = [{"name": name, "variable": "v", "named": True, "needed": True} for name in names]
    usual = {"insecure": [], "logins": {}, "environment": {}, "rewrites_config": False}
    return {"runtime": runtime, "images": images, **usual, **changes}


def pulled(server, login, **changes):
    wanted = pulls(names=[f"{server.site}/a/here:1", f"{server.site}/a/gone:1"], logins={server.site: login})
    return [(one["outcome"], one["needed"]) for one in registries.ask(FakeHost(), requests(**changes), wanted)]


def test_a_token_is_fetched_and_only_manifests_are_asked_for(server):
    assert pulled(server, "me:right") == [("found", False), ("absent", True)]
    assert {method for method, path, _ in server.seen if path != "/token"} == {"HEAD"}


def test_a_refused_login_is_not_tried_again(server):
    assert pulled(server, "me:wrong") == [("denied", True)] * 2
    assert len([login for _, _, login in server.seen if login]) == 1


def test_only_one_host_logs_in(server):
    assert pulled(server, "me:right", may_log_in=False) == [("needs-login", False)] * 2
    assert not any(login for _, _, login in server.seen)


def test_a_login_service_on_another_host_is_left_alone(server):
    server.realm = "localhost"
    assert pulled(server, "me:right") == [("not-named", False)] * 2
    assert "/token" not in [path for _, path, _ in server.seen]
    assert pulled(server, "me:right", public=True)[0] == ("found", False)


def fetched(url, files=None, **changes):
    usual = {"variable": "v", "named": True, "needed": True, "is_repository": False, "verify": True, "environment": {}}
    wanted = [{"url": url, "copies": ["/tmp/copy"], **usual}]
    (one,) = downloads.ask(FakeHost(files), requests(downloads=wanted, **changes))
    return one


@pytest.mark.parametrize(
    ("path", "outcome"), [("here", "found"), ("gone", "absent"), ("no-head", "found"), ("moved", "found")]
)
def test_a_download(server, path, outcome):
    assert fetched(f"http://{server.site}/{path}")["outcome"] == outcome


def test_a_missing_file_is_needed_unless_the_host_has_a_copy(server):
    url = f"http://{server.site}/gone"
    assert (fetched(url)["needed"], fetched(url, {"/tmp/copy": ""})["needed"]) == (True, False)


def test_a_redirect_to_another_host_is_followed_only_with_public(server):
    server.realm = "localhost"
    assert fetched(f"http://{server.site}/moved")["outcome"] == "not-named"
    assert [path for _, path, _ in server.seen] == ["/moved"]
    assert fetched(f"http://{server.site}/moved", public=True)["outcome"] == "found"


def test_a_login_in_a_url_is_used_and_not_reported(server):
    one = fetched(f"http://me:right@{server.site}/private?key=hidden")
    assert (one["outcome"], one["what"]) == ("found", f"http://{server.site}/private")


def test_the_hosts_own_repositories():
    files = {
        "/etc/yum.repos.d/a.repo": "[on]\nbaseurl = http://r.test/os/\n[off]\nbaseurl=http://r.test/x\nenabled=0\n",
        "/etc/apt/sources.list": "deb [arch=amd64] http://d.test/debian stable main\n# deb http://no.test/ x\n",
    }
    assert [one["url"] for one in downloads.own_repositories(FakeHost(files))] == [
        "http://r.test/os/repodata/repomd.xml",
        "http://d.test/debian/dists/stable/Release",
    ]


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("nginx", ("docker.io", "library/nginx", "latest")),
        ("openshift/origin-pod:v3.11", ("docker.io", "openshift/origin-pod", "v3.11")),
        ("localhost/pause:3", ("localhost", "pause", "3")),
        ("r.test:5000/a/b:1@sha256:ab", ("r.test:5000", "a/b", "sha256:ab")),
    ],
)
def test_an_images_name(name, parts):
    assert split_image(name) == parts


@pytest.mark.parametrize(
    ("runtime", "files", "routes"),
    [
        ("docker", {}, [("https://r.test:5000/v2", True, [])]),
        (
            "docker",
            {"/etc/sysconfig/docker": "OPTIONS='--insecure-registry r.test:5000'"},
            [("https://r.test:5000/v2", False, []), ("http://r.test:5000/v2", True, [])],
        ),
        (
            "containerd",
            {
                "/etc/containerd/config.toml": f'{CRI}.mirrors."r.test:5000"]\n endpoint = [\n  "https://m.test", # x\n]\n'
                f'{CRI}.configs."m.test".tls]\n  insecure_skip_verify = true\n'
            },
            [("https://m.test/v2", False, []), ("https://r.test:5000/v2", True, [])],
        ),
        (
            "containerd",
            {
                "/etc/containerd/config.toml": f"{CRI}]\r\nconfig_path = '/c'\r\n",
                "/c/r.test:5000/hosts.toml": 'server = "http://s.test"\n[host."https://m.test/v2/x"]\n'
                'override_path = true\nca = ["my.pem"]\n',
            },
            [("https://m.test/v2/x", True, ["/c/r.test:5000/my.pem"]), ("http://s.test/v2", True, [])],
        ),
    ],
)
def test_the_runtimes_own_way_to_a_registry(runtime, files, routes):
    found = RuntimeConfig(FakeHost(files), pulls(runtime)).routes("r.test:5000")
    assert [(route["url"], route["verify"], route["ca_files"]) for route in found] == routes


@pytest.mark.parametrize(
    ("saved", "filters"),
    [
        (":INPUT ACCEPT [0:0]\n-A FORWARD -j DROP\n-A KUBE-FIREWALL -m mark --mark 0x8000 -j DROP\n", False),
        (":INPUT DROP [0:0]\n", True),
        ("-A INPUT -j REJECT --reject-with icmp-host-prohibited\n", True),
    ],
)
def test_a_hosts_own_firewall(saved, filters):
    assert capacity.filters_input(saved) == filters
