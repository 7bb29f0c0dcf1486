"""Pieces of logs, and a quick way from a log to its report."""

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
