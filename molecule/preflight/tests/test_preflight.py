import json
from pathlib import Path

testinfra_hosts = ["ansible://nodes"]


def test_no_host_is_deployed_to(host):
    assert host.file("/root/outcome").content_string == "stopped"


def test_the_report_names_the_host_whose_names_differ(host):
    report = json.loads((Path.home() / ".ansible/nodedoctor/latest/report.json").read_text())
    short, full = host.check_output("hostname"), host.check_output("hostname -f")
    assert report["cause"] == "hostname-mismatch"
    assert (full in report["findings"][0]["hosts"]) == (short != full)
