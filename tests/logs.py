"""Pieces of logs, and a quick way from a log to its report."""

import functools
import re

from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.catalogue.loading import load_catalogue
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.catalogue.rules import CAUSE
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.judge.verdict import Judge
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.logs.scanner import Scan
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.report import document

from saved import judge

FAILED = 'fatal: [%s]: FAILED! => {"changed": false, "msg": "%s"}\n'
RECAP = "PLAY RECAP ***\n%s : ok=9 changed=1 unreachable=0 failed=%d skipped=0 rescued=%d ignored=0\n"


def task(name):
    return f"TASK [{name}] ***\n"


def journal(message, program="kubelet[9]", host="n1", clock="10:00:00"):
    return f"Mar 04 {clock} {host} {program}: {message}\n"


def case_of_log(*blocks):
    scan = Scan(judge().matcher)
    assert scan.read("log", [block.encode() for block in blocks]).recognised
    return judge().case(scan=scan)


def report_of(text):
    return document.build(case_of_log(text + "\n"))


def quoted(report):
    return "\n".join(quote["text"] for quote in report["findings"][0]["evidence"])


@functools.cache
def _judge_without_causes():
    catalogue = load_catalogue()
    for rule in catalogue.rules:
        if rule.kind == CAUSE:
            rule.patterns = []
    return Judge(catalogue)


def assert_told_without_causes(text):
    """To a judge that has no pattern for any cause, each message is unknown. It has to show the one that counted."""
    scan = Scan(_judge_without_causes().matcher)
    scan.read("log", [text.encode() + b"\n"])
    report = document.build(_judge_without_causes().case(scan=scan))
    assert report["cause"] == "undetermined"
    shown = set(re.findall(r"\w+", quoted(report)))
    known = [set(re.findall(r"\w+", line.rpartition("] FAILED: ")[2])) for line in quoted(report_of(text)).split("\n")]
    assert any(len(words & shown) * 2 > len(words) for words in known), quoted(report)
