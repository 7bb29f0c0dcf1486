import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers.cloud_config import secrets_in, summarize
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers.gcfg import GcfgError, parse

GOOD = "[Global]\nauth-url = http://k:5000/v2.0\nusername = u\npassword = s3cret-word\n"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("plain", "plain"),
        ("  padded \t", "padded"),
        ("ab#cd", "ab"),
        ("ab ; note", "ab"),
        ('"ab#cd"', "ab#cd"),
        ('" kept "', " kept "),
        (r'"a\"b\\c\td"', 'a"b\\c\td'),
        ("'single'", "'single'"),
        ("one\\\ntwo", "onetwo"),
        ("crlf\r", "crlf"),
        ("", ""),
    ],
)
def test_values(written, read):
    assert parse(f"[Global]\nPassWord = {written}\n")[1].value == read


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("key = 1\n", 1, "before the first"),
        ("[Global]\nauth_url = x\n", 2, "underscore"),
        ("[Global]\n\nregion: x\n", 3, "':'"),
        ('[Global]\npassword = "open\n', 2, "never closed"),
        ("[Global]\npassword = a\\b\n", 2, "backslash"),
        ('[Global]\npassword = "a\\qb"\n', 2, "escape"),
        ("[Global\n", 1, "neither"),
        ("\ufeff[Global]\n", 1, "byte order mark"),
        ("[\0G\0", 1, "UTF-16"),
    ],
)
def test_syntax_errors(text, line, message):
    with pytest.raises(GcfgError, match=message) as error:
        parse(text)
    assert error.value.line == line


@pytest.mark.parametrize(
    ("provider", "text", "problems"),
    [
        ("openstack", GOOD, []),
        ("openstack", GOOD.replace("\n", "\r\n") + "region = one # a note\r\n", []),
        ("openstack", GOOD + "colour = red\n", ["`colour` is not a key of [global]"]),
        ("openstack", GOOD + "[Extra]\na = 1\n", ["[extra] is an unknown section"]),
        ("openstack", GOOD.replace("username = u\n", ""), ["`username` is not set"]),
        ("openstack", GOOD.replace("v2.0", "v3"), ["Keystone v3 needs exactly one of `domain-id` and `domain-name`"]),
        (
            "openstack",
            GOOD + "[BlockStorage]\nignore-volume-az = maybe\n",
            ["`ignore-volume-az` is neither true nor false"],
        ),
        (
            "openstack",
            GOOD + "[LoadBalancer]\ncreate-monitor\nmonitor-delay=1m\nmonitor-timeout=1m\n",
            ["`monitor-max-retries` is not set"],
        ),
        ("aws", "[Global]\nZone =\xa0a\n", ["a no-break space beside the value of `zone` is read as part of it"]),
        ("aws", "[Global]\nZone = us-east-1a\n", []),
        ("aws", "[Global]\nRegion = us-east-1\n", ["`region` is not a key of [global]"]),
        ("vsphere", '[VirtualCenter "10.0.0.1"]\nuser = u\n', []),
        ("gce", "[Global]\nanything = 1\n", []),
        ("azure", "[Global]\n", ["Azure's config is YAML or JSON, not INI"]),
    ],
)
def test_what_each_provider_refuses(provider, text, problems):
    assert [problem["message"] for problem in summarize(provider, text, "x")["problems"]] == problems


def test_the_units_environment_fills_in():
    text = GOOD.replace("password = s3cret-word\n", "")
    assert summarize("openstack", text, "x", environment={"OS_PASSWORD": "p"})["problems"] == []


def test_a_fingerprint_tells_logins_apart_and_shows_nothing():
    def fingerprint(text, salt="salt"):
        summary = summarize("openstack", text, "x", salt)
        assert "s3cret" not in str(summary)
        return summary["credential"]

    assert fingerprint(GOOD) == fingerprint(GOOD + "region = other\n")
    assert len({fingerprint(GOOD), fingerprint(GOOD, "pepper"), fingerprint(GOOD.replace("word\n", "x\n"))}) == 3


def test_a_file_that_does_not_parse_still_gives_up_its_secret():
    assert "s3cret-word" in secrets_in("oops\n" + GOOD)
