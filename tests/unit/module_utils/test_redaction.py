import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.redaction import Redactor, redact

from lab import pki

SECRET = "Zq7hunter2Zq7"


@pytest.mark.parametrize(
    "template",
    [
        "password = {}",
        "OS_PASSWORD={} next",
        '{{"password": "{} with spaces"}}',
        r"\"token\": \"{}\"",
        "{{u'oreg_auth_password': u'{}'}}",
        "ansible_become_pass={}",
        "kubeadm join --token {} --v=2",
        '["kubeadm", "join", "--token", "{}"]',
        "--certificate-key={}",
        "Authorization: Bearer {}",
        "https://user:{}@proxy:3128",
        "https://user:p@{}@proxy:3128",
        "client-key-data: {}",
        "aadClientSecret: {}",
        "AWS_SECRET_ACCESS_KEY={}",
        "docker login -u me -p {} registry",
        "Password:{} Region:one",
        "eyJhbGciOiJSUzI1.{}.signature",
    ],
)
def test_a_labelled_or_shaped_secret_goes(template):
    assert SECRET not in redact(template.format(SECRET))


def test_a_bootstrap_token_keeps_only_its_public_half():
    assert redact("using abc123.0123456789abcdef now") == "using abc123.REDACTED now"


@pytest.mark.parametrize(
    "line",
    [
        "failed to get token: open /var/run/token: no such file or directory",
        "Sep 1 10:00:00 master.example.com origin-node[1]: --authentication-token-webhook=true",
        "Get https://master:8443/api/v1/pods: dial tcp 10.0.0.1:8443: connect: connection refused",
        "pull quay.io/a/b@sha256:0123 failed",
    ],
)
def test_ordinary_lines_stay_whole(line):
    assert redact(line) == line


def test_a_private_key_goes_on_one_line_or_many():
    key = pki.key_pem(pki.new_key())
    body = key.splitlines()[1]
    prefixed = [f"Jan 1 00:00:00 h kubelet[1]: {line}" for line in key.splitlines()] + ["and then this."]
    assert body not in redact(key.replace("\n", "\\n")) + redact(key[:-30]) + "".join(Redactor().lines(prefixed))
    assert Redactor().lines(prefixed)[-1] == "and then this."


def test_a_known_password_that_is_a_common_word_spares_names():
    assert Redactor(["node"]).text("origin-node.service tried node twice") == "origin-node.service tried REDACTED twice"


def test_kubeadms_certificate_key_goes_from_the_line_after_its_label():
    lines = ["[upload-certs] Using certificate key:", "ab12" * 16, "container " + "cd34" * 16]
    assert Redactor().lines(lines) == [lines[0], "REDACTED", lines[2]]
