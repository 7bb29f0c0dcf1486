import html
import json
import re

import pytest
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.errors import InputError
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.sources import job_events

from lab.paths import REPO
from reading import FATAL, lines_of, piped, read, read_paths, tar_of
from support import explain

CAPTURED = REPO / "tests/fixtures/journal-forms"  # one journal, as systemd 252 prints it in each form
SHORT = re.sub(r"\x1b\[\d+m", "", (CAPTURED / "short-iso").read_text()).splitlines()
JSON = (CAPTURED / "json").read_text()
ENTRIES = [json.loads(line) for line in JSON.splitlines()]
JOURNALS = {
    **{path.name: path.read_bytes() for path in CAPTURED.iterdir()},
    "systemd 219's spaces": "".join(
        "{ " + json.dumps(entry, separators=(", ", " : "))[1:-1] + " }\n" for entry in ENTRIES
    ),
    "jq -s": json.dumps(ENTRIES, indent=2, sort_keys=True),
    "one list on one line": json.dumps(ENTRIES),
    "PowerShell": JSON.replace("\n", "\r\n").encode("utf-16"),
    "in a fence": f"```json\n{JSON}```\n",
    "in a page": f"<pre>{html.escape(JSON)}</pre>",
}


@pytest.mark.parametrize("form", JOURNALS)
def test_a_journal_gives_the_lines_of_its_short_form(form):
    assert lines_of(JOURNALS[form]) == SHORT


def test_text_around_the_entries_stays():
    assert lines_of(f"[root@n1 ~]# journalctl -o json\n{JSON}{FATAL}") == [
        "[root@n1 ~]# journalctl -o json",
        *SHORT,
        FATAL.strip(),
    ]


def test_an_entry_that_is_cut_is_read_as_text_and_that_is_said():
    texts, gaps = read(JSON + '{"MESSAGE": "unknown flag: --y", "_PID')
    assert texts["x"].splitlines() == [*SHORT, '{"MESSAGE": "unknown flag: --y", "_PID']
    assert gaps == ["x: some of its JSON is damaged or cut short, and was read as plain text"]


def test_a_message_that_journalctl_left_out_is_said():
    assert read(JSON + json.dumps({**ENTRIES[0], "MESSAGE": None}))[1] == [
        "x: journalctl left out its longest messages; run it again with --all"
    ]


def test_a_journal_longer_than_a_chunk_loses_no_entry():
    assert lines_of(JOURNALS["json-pretty"] * 600) == SHORT * 600


OUTPUT = [
    "\r\nTASK [node : Probe] ****",
    "",
    '\x1b[0;31mfatal: [n1]: FAILED! => {"msg": "x509: certificate signed by unknown authority"}\x1b[0m\r\n...ignoring',
    *[f"ok: [n{number}]" for number in range(9)],
    "\r\nPLAY RECAP ****\r\nn1 : ok=3 changed=0 unreachable=0 failed=0",
]
EVENTS = [
    {"id": 900 - number, "job": 7, "counter": number, "event": "verbose", "stdout": text}
    for number, text in enumerate(OUTPUT, 1)
]
STDOUT = lines_of("\n".join(OUTPUT))


def api_page(events):
    return {"count": len(EVENTS), "next": "/api/v2/jobs/7/job_events/?page=2", "previous": None, "results": events}


JOBS = {
    "a page": json.dumps(api_page(EVENTS)),
    "indented": json.dumps(api_page(EVENTS), indent=4),
    "newest first": json.dumps(api_page(EVENTS[::-1])),
    "pages that overlap": json.dumps(api_page(EVENTS[4:])) + json.dumps(api_page(EVENTS[:6])),
    "a list": json.dumps(EVENTS),
    "one a line": "\n".join(map(json.dumps, EVENTS)),
    "a file a page": tar_of({"10.json": json.dumps(api_page(EVENTS[2:])), "9.json": json.dumps(api_page(EVENTS[:2]))}),
    "ansible-runner's files": tar_of(
        dict(sorted((f"job_events/{one['counter']}-a.json", json.dumps({**one, "job": None})) for one in EVENTS))
    ),
    "stdout/?format=json": json.dumps(
        {"range": {"start": 0, "end": 9, "absolute_end": 9}, "content": "\n".join(OUTPUT)}
    ),
}


@pytest.mark.parametrize("form", JOBS)
def test_job_events_give_the_jobs_output(form):
    assert lines_of(JOBS[form]) == STDOUT


def test_two_jobs_are_two_logs():
    other = [{**event, "job": 8} for event in EVENTS]
    assert list(read(tar_of({"a": json.dumps(EVENTS), "b": json.dumps(other)}))[0]) == ["x/a", "x/b"]


def test_missing_pages_are_said():
    assert read(json.dumps(api_page(EVENTS[:4])))[1] == [
        "x: 9 of the job's 13 events are on other pages; give them all"
    ]


@pytest.mark.parametrize("ignored", [False, True])
def test_a_failure_that_awx_cut_short_is_made_whole(ignored):
    result = {"msg": "Starting. " * 150 + FATAL, "_ansible_no_log": False}
    line = f"\x1b[0;31mfatal: [n1 -> m1]: FAILED! => {json.dumps(result)}"
    event = {
        "event": "runner_on_failed",
        "stdout": line[:1023] + "\u2026\x1b[0m",
        "event_data": {"host": "n1", "res": result, "ignore_errors": ignored},
    }
    whole = f"fatal: [n1 -> m1]: FAILED! => {json.dumps({'msg': result['msg']})}"
    assert lines_of(json.dumps([event])) == [whole] + ["...ignoring"] * ignored


def test_an_event_whose_output_was_not_kept_still_fails_the_run():
    event = {
        "event": "runner_on_unreachable",
        "stdout": "",
        "event_data": {"host": "n1", "res": {"msg": "Failed to connect to the host via ssh: no route"}},
    }
    assert explain(json.dumps(event))["cause"] == "host-unreachable"


def test_runners_artifacts_are_read_once(tmp_path):
    (tmp_path / "job_events").mkdir()
    (tmp_path / "job_events/1-a.json").write_text(json.dumps(EVENTS[0]))
    (tmp_path / "stdout").write_text(FATAL)
    assert read_paths(tmp_path) == ({f"{tmp_path}/stdout": FATAL}, [])


def test_events_have_a_limit(monkeypatch):
    monkeypatch.setattr(job_events, "MAX_OUTPUT_BYTES", 1000)
    with pytest.raises(InputError, match="give the job's output as text"):
        read(JOBS["a page"])


def test_other_json_is_left_as_it_is():
    text = (
        json.dumps(
            {
                "plays": [
                    {"tasks": [{"hosts": {"n1": {"results": [{"stdout": JSON, "MESSAGE": "a", "event": "verbose"}]}}}]}
                ]
            },
            indent=4,
        )
        + "\n"
    )
    assert read(text) == ({"x": text}, [])


def test_python_2_gives_the_same_report():
    data = tar_of({**JOURNALS, "job": JOBS["indented"], "entities": f"<pre>&eacute;&#128512; {FATAL}"})
    old, new = (piped(controller, data) for controller in ("2.9", "latest"))
    assert (old.returncode, old.stderr) == (1, b"")
    assert json.loads(old.stdout) == json.loads(new.stdout)
