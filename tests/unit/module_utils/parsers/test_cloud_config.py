import json

import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers.cloud_config import secrets_in, summarize
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers.openstack_settings import settings_of

GOOD = "[Global]\nauth-url = http://k:5000/v2.0\nusername = u\npassword = s3cret-word\n"
V3 = GOOD.replace("v2.0", "v3")
BY_ID = V3.replace("username", "user-id")
BALANCER = GOOD + "[LoadBalancer]\n"
ONE_DOMAIN = "Keystone v3 needs exactly one of `domain-id` and `domain-name`"
ORDER = "`search-order` takes only configDrive and metadataService"


def messages(provider, text, **options):
    return [problem["message"] for problem in summarize(provider, text, "x", **options)["problems"]]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (GOOD, None),
        (GOOD.replace("\n", "\r\n") + "region = one # a note\r\n", None),
        (GOOD + "colour = red\n", "`colour` is not a key of [global]"),
        (GOOD + "api-key = k\n", "`api-key` is not a key of [global]"),
        (GOOD + "[Extra]\na = 1\n", "[extra] is an unknown section"),
        (GOOD + '[Global "x"]\n', "[global] takes no name in quotes"),
        (GOOD + "region\n", "`region` has no `=` and no value"),
        (GOOD + "region = \u201cone\u201d\n", "the curly quotes around the value of `region` are read as part of it"),
        (GOOD.replace("http://", ""), "`auth-url` does not start with http:// or https://"),
        (GOOD.replace("username = u\n", ""), "`username` is not set"),
        ("[Global]\nsecret-name = s\nsecret-namespace = n\n", None),
        (GOOD + "[BlockStorage]\nignore-volume-az = maybe\n", "`ignore-volume-az` is neither true nor false"),
        (GOOD + "[BlockStorage]\nignore-volume-az =\n", "`ignore-volume-az` is neither true nor false"),
        (GOOD + "[BlockStorage]\nignore-volume-az = Yes\ntrust-device-path\n", None),
        (BALANCER + "monitor-delay = 60\n", "`monitor-delay` is not a duration with a unit"),
        (BALANCER + "monitor-delay = 1 m\n", "`monitor-delay` is not a duration with a unit"),
        (BALANCER + "monitor-delay = 1h2.5m\nmonitor-timeout = 0\nmonitor-max-retries = 0x3\n", None),
        (BALANCER + "monitor-max-retries = -1\n", "`monitor-max-retries` is not a whole number"),
        (BALANCER + "create-monitor\nmonitor-delay=1m\nmonitor-timeout=1m\n", "`monitor-max-retries` is not set"),
        (BALANCER + "create-monitor\nmonitor-delay=0s\nmonitor-timeout=1m\nmonitor-max-retries=1", "`monitor-delay` is not set"),
        (GOOD + "[Metadata]\nsearch-order = metadataService, configDrive\n", None),
        (GOOD + "[Metadata]\nsearch-order = configdrive\n", ORDER),
        (GOOD + "[Metadata]\nsearch-order = configDrive,configDrive,configDrive\n", ORDER),
        (GOOD + "[Metadata]\nsearch-order =\n", ORDER),
        (V3, ONE_DOMAIN),
        (V3 + "domain-id = d\ndomain-name = D\n", ONE_DOMAIN),
        (GOOD + "trust-id = t\n", ONE_DOMAIN),
        (GOOD.replace("/v2.0", ""), None),
        (V3 + "domain-id = d\nuser-id = 1\n", "Keystone v3 takes `username` or `user-id`, not both"),
        (GOOD + "user-id = 1\n", None),
        (BY_ID + "tenant-id = t\ntenant-name = T\n", None),
        (BY_ID + "domain-name = D\n", "`user-id` cannot go with `domain-name`"),
        (BY_ID + "tenant-name = T\n", "`tenant-name` needs a domain, which `user-id` rules out"),
        (BY_ID.replace("v3", "v2.0"), "Keystone v2.0 needs `username`, and takes no `user-id`"),
    ],
)  # fmt: skip
def test_what_openstack_refuses(text, problem):
    assert messages("openstack", text) == ([problem] if problem else [])


@pytest.mark.parametrize(
    ("provider", "text", "problems"),
    [
        ("aws", "[Global]\nZone =\xa0a\n", ["a no-break space beside the value of `zone` is read as part of it"]),
        ("aws", '[Global]\nZone = us-east-1a\n[ServiceOverride "1"]\nRegion = r\n', []),
        ("aws", "[Global]\nRegion = us-east-1\n", ["`region` is not a key of [global]"]),
        ("aws", "[Global]\nDisableStrictZoneCheck = y\n", ["`disablestrictzonecheck` is neither true nor false"]),
        ("vsphere", '[VirtualCenter "10.0.0.1"]\nuser = u\n', []),
        ("vsphere", "[Global]\nsoap-roundtrip-count = many\n", ["`soap-roundtrip-count` is not a whole number"]),
        ("gce", '[Global]\nanything = 1\n[Other "x"]\nmultizone = 7\n', []),
        ("gce", "[Global]\nmultizone = 7\n", ["`multizone` is neither true nor false"]),
        ("azure", "[Global]\n", ["Azure's config is YAML or JSON, not INI"]),
        ("azure", '{"subscriptionId":"s","resourceGroup":"g"}', []),
    ],
)
def test_what_the_other_providers_refuse(provider, text, problems):
    assert messages(provider, text) == problems


@pytest.mark.parametrize("variable", ["OS_DOMAIN_ID", "OS_DOMAIN_NAME", "OS_USER_DOMAIN_ID", "OS_USER_DOMAIN_NAME"])
def test_the_units_environment_fills_in(variable):
    text = V3.replace("password = s3cret-word\n", "")
    assert messages("openstack", text, environment={"OS_PASSWORD": "p", variable: "d"}) == []


def test_only_the_providers_own_variables_count_and_the_file_beats_them():
    environment = {"OS_TENANT_NAME": "first", "OS_PROJECT_NAME": "second", "OS_TENANT_ID": "", "OS_PROJECT_ID": "id"}
    environment |= {"OS_PROJECT_DOMAIN_NAME": "no", "OS_CA_FILE": "no", "OS_REGION_NAME": "no"}
    expected = {"tenant-name": "first", "tenant-id": "id", "region": "file"}
    assert settings_of("[Global]\nregion = file\n", environment) == expected


def test_a_fingerprint_tells_logins_apart_and_shows_nothing():
    def fingerprint(text, salt="salt"):
        summary = summarize("openstack", text, "x", salt)
        assert "s3cret" not in str(summary)
        return summary["credential"]

    assert fingerprint(GOOD) == fingerprint(GOOD + "region = other\n")
    assert len({fingerprint(GOOD), fingerprint(GOOD, "pepper"), fingerprint(GOOD.replace("word\n", "x\n"))}) == 3


AZURE = {"tenantId": "t", "aadClientSecret": 'Zq8/"one"\\&', "aadClientCertPassword": "Zq8, two}", "location": "westus"}


@pytest.mark.parametrize(
    ("provider", "text", "secrets"),
    [
        ("openstack", "oops\n[Global]\npassword = Zq8-word\n", ["Zq8-word"]),
        ("openstack", "[Global]\r\nPassword=Zq8-word ; a note\r\n", ["Zq8-word"]),
        ("openstack", "[Global]\npassword = Zq8#half\n", ["Zq8#half", "Zq8"]),
        ("openstack", '[Global]\npassword = "Zq8\\"a#b" # a note\n', ['Zq8"a#b', 'Zq8\\"a#b']),
        ("openstack", "[Global]\npassword = Zq8-one\\\nZq8-two\n", ["Zq8-oneZq8-two"]),
        ("openstack", "[Global]\npassword = Zq8-one\nZq8two==\n", ["Zq8-one"]),
        ("openstack", "[Global]\npassword = Zq8-one\nZq8two=more\n", ["Zq8-one"]),
        ("openstack", '[Global]\npassword = "Zq8-open\n', ["Zq8-open"]),
        ("openstack", "[Global]\n# password = Zq8-old\n", ["Zq8-old"]),
        ("openstack", "[Global]\napplication-credential-secret = Zq8-app\n", ["Zq8-app"]),
        ("openstack", "[Global]\nauth-url = https://me:Zq8-url@k/v3\n", ["Zq8-url"]),
        ("openstack", "[Global]\npassword = Zq8-wide\n".encode("utf-16").decode("latin-1"), ["Zq8-wide"]),
        ("vsphere", '[Global]\npassword = "Zq8-a"\n[VirtualCenter "v"]\npassword = "Zq8-b"\n', ["Zq8-a", "Zq8-b"]),
        ("gce", "[Global]\ntoken-body = Zq8-body\n", ["Zq8-body"]),
        ("azure", json.dumps(AZURE), ['Zq8/"one"\\&', "Zq8, two}"]),
        ("azure", json.dumps(AZURE, separators=",:"), ['Zq8/"one"\\&', "Zq8, two}"]),
        ("azure", json.dumps(AZURE, indent=2), ['Zq8/"one"\\&', "Zq8, two}"]),
        ("azure", '{"aadClientSecret":\n"Zq8\\u0026x"}', ["Zq8&x", "Zq8\\u0026x"]),
        ("azure", "aadClientSecret: Zq8+a= # a note\naadClientCertPassword: 'Zq8''b'\n", ["Zq8+a=", "Zq8'b"]),
        ("azure", "location: westus\raadClientSecret: Zq8-a\r", ["Zq8-a"]),
        ("azure", "{aadClientSecret: Zq8-a, aadClientCertPassword: Zq8-b}", ["Zq8-a", "Zq8-b"]),
        ("azure", "aadClientSecret: >-\n  Zq8-a\n  Zq8-b\nlocation: westus\n", ["Zq8-a", "Zq8-b", "Zq8-a Zq8-b"]),
        ("azure", "aadClientSecret:\n  Zq8-below\nlocation: westus\n", ["Zq8-below"]),
    ],
)
def test_every_secret_is_given_up_and_none_is_in_the_summary(provider, text, secrets):
    found = secrets_in(text)
    assert set(secrets) <= set(found)
    assert "westus" not in found
    assert "zq8" not in json.dumps(summarize(provider, text, "x", "salt")).lower()


def test_what_is_no_secret_is_left_alone():
    assert secrets_in("[Global]\npassword =\nregion = east\nsecret-name = creds\ntoken-url = http://t/x\n") == []
