"""Debian's Keystone and Nova, and a real kubelet's provider, against the mock and against our checks."""

import json
import re
from urllib.parse import urlencode

import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers.cloud_config import summarize

from lab import cloud, cloud_real
from lab.controllers import Controller
from lab.paths import OPT_ON_HOST
from support import explain

pytestmark = pytest.mark.slow

# The second h2 is stopped. `h1xlab.test` would match h1's name if its dots were not quoted.
SERVERS, STOPPED = ["h1.lab.test", "h2.lab.test", "h1xlab.test", "H1.lab.test", "h2.lab.test", "other"], [4]
USER = {"name": "kube", "domain": {"name": "Default"}, "password": cloud.PASSWORD}
PROJECT = {"project": {"id": "t1"}}


def login(scope=PROJECT, **user):
    user = {key: value for key, value in {**USER, **user}.items() if value is not None}
    identity = {"methods": ["password"], "password": {"user": user}}
    return "/v3/auth/tokens", {"auth": {"identity": identity, **({"scope": scope} if scope else {})}}


def listing(**query):
    return "/v2.1/servers?" + urlencode(query), None


REQUESTS = {
    "the versions": ("/", None),
    "one version": ("/v3/", None),
    "a mistyped root": ("/identity/", None),
    "v2.0": ("/v2.0/tokens", {"auth": {"passwordCredentials": {"username": "kube", "password": cloud.PASSWORD}}}),
    "a mistyped version": ("/v3/v3/auth/tokens", login()[1]),
    "a good login": login(),
    "by ids": login(id="u1", name=None, domain=None),
    "by the project's name": login({"project": {"name": "t", "domain": {"id": "default"}}}),
    "a wrong password": login(password="wrong"),
    "a wrong user": login(name="nobody"),
    "a wrong domain": login(domain={"id": "Default"}),
    "an empty domain": login(domain={}),
    "no domain": login(domain=None),
    "no domain for the project": login({"project": {"name": "t", "domain": {}}}),
    "no project": login(None),
    "a wrong project": login({"project": {"id": "t2"}}),
    "a wrong trust": login({"OS-TRUST:trust": {"id": "none"}}),
    "the first page": listing(),
    "a full last page": listing(marker="00000000-0000-0000-0000-000000000003"),
    "past the last page": listing(marker="00000000-0000-0000-0000-000000000001"),
    "an unknown marker": listing(marker="00000000-0000-0000-0000-000000000099"),
    "the active servers": listing(status="ACTIVE"),
    "a name as the kubelet asks": listing(name=r"^h1\.lab\.test$"),
    "a name that two have": listing(name=r"^h2\.lab\.test$"),
    "that name as the kubelet asks up to 1.10": listing(name=r"^h2\.lab\.test$", status="ACTIVE"),
    "a part of a name": listing(name="xlab"),
}
# What we or the kubelet read. Where the real answer has one of these, the mock's must have it too.
READ = {"token", "project", "catalog", "servers", "servers_links", "versions", "error"}


def within(mock, real):
    """Whether the real answer says all that the mock's does. It may say more, of what nobody reads."""
    if isinstance(mock, dict):
        return READ & real.keys() <= mock.keys() and all(
            key in real and (key == "expires_at" or within(value, real[key])) for key, value in mock.items()
        )
    if isinstance(mock, list):
        real = [item for item in real if item.get("type") != "identity"]
        return len(mock) == len(real) and all(map(within, mock, real))
    return mock == real


class TestRealOpenStack:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def clouds(cls, class_lab):
        class_lab.boot(2)
        cloud.Cloud(class_lab).set(servers=SERVERS, stopped=STOPPED)
        cloud_real.start(class_lab, SERVERS, STOPPED)

    @staticmethod
    def ask(lab, url, body, token=""):
        options = ["-H", f"X-Auth-Token: {token}", "-H", "Content-Type: application/json"]
        options += ["-d", json.dumps(body)] if body else []
        head, _, text = lab.network.hub.run("curl", "-sSi", "--noproxy", "*", *options, url).partition("\n\n")
        headers = {name.lower(): value for name, value in re.findall(r"(?m)^([\w-]+): (.*)", head)}
        kind = headers["content-type"].partition(";")[0]
        answer = json.loads(re.sub(r"(//10\.77\.0\.1):\d+", r"\1", text)) if kind == "application/json" else None
        return {"status": int(head.split()[1]), "kind": kind, "body": answer}, headers.get("x-subject-token")

    @pytest.mark.parametrize("name", [*REQUESTS, "no token"])
    def test_the_mock_answers_as_they_do(self, class_lab, name):
        path, body = REQUESTS.get(name, listing())
        answers = []
        for keystone, nova in [(cloud.URL, cloud.URL), (cloud_real.URL, cloud_real.NOVA_URL)]:
            if path.startswith("/v2.1"):
                token = self.ask(class_lab, keystone + login()[0], login()[1])[1] if name in REQUESTS else "stale"
                answer, given = self.ask(class_lab, nova + path, body, token)
            else:
                answer, given = self.ask(class_lab, keystone + path, body)
            answers.append({**answer, "gives a token": bool(given)})
        assert within(*answers), answers

    @pytest.mark.parametrize(
        ("controller", "version", "changes", "expected"),
        [
            ("2.9", "3.10.183-1", {}, set()),
            ("latest", "3.10.183-1", {"auth-url": cloud_real.URL}, set()),
            ("2.9", "3.11.1159-1", {}, {"cloud-instance-name/nova-twice"}),
            ("2.9", "3.10.183-1", {"password": "wrong"}, {"cloud-auth/keystone"}),
            ("2.9", "3.10.183-1", {"auth-url": cloud_real.URL, "domain-name": None}, {"cloud-config/file"}),
            ("2.9", "3.10.183-1", {"tenant-name": None}, {"cloud-config/no-project"}),
            ("2.9", "3.10.183-1", {"region": "nova"}, {"cloud-config/region"}),
            ("2.9", "3.10.183-1", {"auth-url": f"{cloud_real.URL}/v2.0"}, {"cloud-config/auth-url"}),
        ],
    )
    def test_preflight(self, class_lab, tmp_path, controller, version, changes, expected):
        (tmp_path / "cloud.conf").write_text(config(changes))
        variables = {
            "openshift_cloudprovider_kind": "openstack",
            "openshift_cloudprovider_openstack_conf_file": str(tmp_path / "cloud.conf"),
            "nodedoctor_metadata_url": cloud.URL,
            "nodedoctor_installer_version": version,
        }
        run = (
            Controller(class_lab, controller)
            .openshift(class_lab.hosts[:1], class_lab.hosts[1:], **variables)
            .preflight()
        )
        assert run.findings() == expected, run
        assert expected or "cloud" not in run.unchecked(class_lab.hosts[0])

    @pytest.mark.parametrize(
        ("changes", "more", "we_refuse_the_text", "cause"),
        [
            ({}, "", False, None),
            ({"auth-url": cloud_real.URL}, "", False, None),
            ({"username": None, "domain-name": None, "tenant-name": None}, "user-id=u1\ntenant-id=t1", False, None),
            ({}, "[LoadBalancer]\ncreate-monitor\nmonitor-delay=1m3.5s\nmonitor-timeout=.5h\nmonitor-max-retries=0x3", False, None),
            ({"password": "wrong"}, "", False, "cloud-auth"),
            ({"auth-url": f"{cloud_real.URL}/v2.0"}, "", False, "cloud-config"),
            ({"auth-url": cloud_real.URL, "domain-name": None}, "", False, "cloud-config"),
            ({"tenant-name": None}, "", False, "cloud-config"),
            ({}, "ca-file = /etc/none.crt", False, "cloud-config"),
            ({}, "ca-file = /etc/hostname", False, "cloud-config"),
            ({"auth-url": "10.77.0.1:15000/v3"}, "", True, "cloud-config"),
            ({"password": None}, "", True, "cloud-config"),
            ({}, "user-id = u1", True, "cloud-config"),
            ({"username": None}, "user-id = u1", True, "cloud-config"),
            ({"username": None, "domain-name": None}, "user-id = u1", True, "cloud-config"),
            ({"username": None, "auth-url": f"{cloud_real.URL}/v2.0"}, "user-id = u1", True, "cloud-config"),
            ({}, "api-key = x", True, "cloud-config"),
            ({}, "region", True, "cloud-config"),
            ({}, '[Global "x"]', True, "cloud-config"),
            ({}, "[LoadBalancer]\nmonitor-delay = 60", True, "cloud-config"),
            ({}, "[LoadBalancer]\nmonitor-max-retries = 3s", True, "cloud-config"),
            ({}, "[LoadBalancer]\nuse-octavia =", True, "cloud-config"),
            ({}, "[LoadBalancer]\ncreate-monitor\nmonitor-delay=0\nmonitor-timeout=1s\nmonitor-max-retries=1", True, "cloud-config"),
            ({}, "[Metadata]\nsearch-order = configdrive", True, "cloud-config"),
        ],
    )  # fmt: skip
    def test_a_real_kubelet_agrees(self, class_lab, changes, more, we_refuse_the_text, cause):
        """A kubelet that gets past its login stops at the config drive, which this host lacks."""
        host, text = class_lab.hosts[0], config(changes, more)
        host.write("/run/cloud.conf", text)
        kubelet = f"{OPT_ON_HOST}/kubernetes-1.17/bin/kubelet --cloud-provider=openstack --cloud-config=/run/cloud.conf"
        log = host.run(f"timeout 60 {kubelet} 2>&1 || true")
        print(log[-700:])
        assert any(problem["fatal"] for problem in summarize("openstack", text, "x")["problems"]) == we_refuse_the_text
        assert ("error fetching current node name" in log) == (cause is None)
        if cause:
            first = explain(log + "\n")["findings"][0]
            assert first["id"] == cause
            assert first["instances"][0]["detail"] != "init"


def config(changes, more=""):
    """The search order keeps a kubelet from asking the real metadata address."""
    settings = {"auth-url": f"{cloud_real.URL}/v3", "username": "kube", "password": cloud.PASSWORD}
    settings |= {"domain-name": "Default", "tenant-name": "t", "region": "RegionOne", **changes}
    lines = "".join(f"{key} = {value}\n" for key, value in settings.items() if value)
    return f"[Metadata]\nsearch-order = configDrive\n[Global]\n{lines}{more}\n"
