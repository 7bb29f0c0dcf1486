"""`nodedoctor check-rules`."""

import pytest

from support import command

RULES = """causes:
  - id: agent
    title: An agent blocks a program.
    remedy: Allow it.
    fatal: true
    priority: 50
    unless: audit only
    match:
      - pattern: agent denied \\S+
        example: %s
        not: [%s]
"""


def check(tmp_path, text):
    (tmp_path / "mine.yml").write_text(text)
    status, output, errors = command("check-rules", tmp_path / "mine.yml")
    return status, output + errors


def test_examples_that_hold_pass(tmp_path):
    status, said = check(tmp_path, RULES % ("Agent denied runc", "agent allowed runc, agent denied a (audit only)"))
    assert (status, said) == (0, "Files: 1. Patterns: 1. Examples and near misses: 3. Failed: 0.\n")


@pytest.mark.parametrize(
    ("example", "near_miss", "message"),
    [
        ("agent refused runc", "x", "the pattern does not match its example"),
        ("agent denied runc (audit only)", "x", "`unless`, or `fatal` and the line's level, rules out the example"),
        ("W0304 05:06:07.000000 1 a.go:1] agent denied runc", "x", "`unless`, or `fatal` and the line's level"),
        ("agent denied runc, no space left on device", "x", "disk-pressure/no-space ("),
        ("agent denied runc", "agent denied crun", "the rule matches its near miss"),
    ],
)
def test_one_that_does_not_is_named_with_its_line(tmp_path, example, near_miss, message):
    status, said = check(tmp_path, RULES % (example, near_miss))
    assert status == 1
    assert f"mine.yml:9: {message}" in said


def test_a_pattern_with_no_example_is_only_noted(tmp_path):
    status, said = check(tmp_path, "noise:\n  - {id: a, why: B, match: gadget ready}\n")
    assert status == 0
    assert "mine.yml:2: note: this pattern has no example" in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RULES.replace("example", "exampel") % ("a", "b"), "10: unknown key `exampel`"),
        (RULES.replace("- pattern", "- from") % ("a", "b"), "9: `pattern` is missing"),
        ("causes: []\n---\ncauses: []\n", "3: not valid YAML"),
        ("causes: &a [*a]\n", "1: not valid YAML"),
    ],
)
def test_an_unusable_file(tmp_path, text, message):
    status, said = check(tmp_path, text)
    assert status == 2
    assert f"mine.yml:{message}" in said


def test_a_folder_without_rule_files_is_no_pass(tmp_path):
    status, _, errors = command("check-rules", tmp_path)
    assert (status, "there is no .yml or .yaml file" in errors) == (2, True)
