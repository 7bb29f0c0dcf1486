import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers import systemd

ARGS = "--node-labels role=worker --v=2"


@pytest.mark.parametrize(
    "shown",
    [
        f"ARGS={ARGS} NO_PROXY=a,b",
        "ARGS=" + ARGS.replace(" ", "\\x20") + " NO_PROXY=a,b",
        f'"ARGS={ARGS}" NO_PROXY=a,b',
    ],
    ids=["joined", "escaped", "quoted"],
)
def test_the_environment_as_each_version_shows_it(shown):
    assert systemd.parse_environment({"Environment": shown}) == {"ARGS": ARGS, "NO_PROXY": "a,b"}


def test_a_variable_after_a_flag_with_no_value():
    properties = {"Environment": "A=--rotate B=--v=2 C=--x https_proxy=p", "ExecStart": "argv[]=/k $A ${B} ; "}
    assert systemd.parse_environment(properties) == {"A": "--rotate", "B": "--v=2", "C": "--x", "https_proxy": "p"}


@pytest.mark.parametrize(
    ("text", "by_systemd", "by_a_shell"),
    [
        ("export A=1\n", {}, {"A": "1"}),
        ("# A=1\n; B=2\n C = 3 \r\n", {"C": "3"}, {"C": "3"}),
        ('A="one \\"two\\"\nthree"\nB=\'x\'y\n', {"A": 'one "two"\nthree', "B": "xy"}, None),
        ("A=--one \\\n --two\n", {"A": "--one  --two"}, None),
        ("A=no # a note\n", {"A": "no # a note"}, {"A": "no"}),
        ('A=--labels="a=b"\nB=\n', {"A": '--labels="a=b"', "B": ""}, None),
    ],
)
def test_environment_files(text, by_systemd, by_a_shell):
    assert systemd.parse_environment_file(text) == by_systemd
    assert systemd.parse_environment_file(text, by_a_shell=True) == (by_a_shell or by_systemd)
