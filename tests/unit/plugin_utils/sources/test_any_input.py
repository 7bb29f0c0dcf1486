"""Seeded fuzzing: whatever is given, there are lines or a refusal, and soon."""

import contextlib
import gzip
import json
import random
import signal

import pytest
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.errors import InputError

from lab.paths import REPO
from reading import FATAL, read, tar_of, zip_of

EVENT = {"event": "runner_on_failed", "counter": 1, "stdout": "", "event_data": {"host": "a", "res": {"msg": FATAL}}}
SEEDS = {
    **{path.name: path.read_bytes() for path in sorted((REPO / "tests/fixtures/journal-forms").iterdir())},
    "tar": tar_of({"a/" * 80: FATAL, "b.gz": gzip.compress(FATAL.encode(), mtime=0)}, {"c": "b.gz"})[:4096],
    "zip": zip_of({"a": FATAL, "caf\u00e9": FATAL * 9}),
    "events": json.dumps({"count": 2, "results": [EVENT, {**EVENT, "counter": 2}]}).encode(),
    "page": f'<html><style>a</style><pre><a href="#L1">1</a>&lt;&#x41;{FATAL}<br></pre>'.encode(),
    "markdown": f"> a\n>  ```sh\n>  {FATAL}> ```\n".encode(),
    "evidence": b'{"kind": "nodedoctor-evidence", "format": 1, "run": {"rules": []}, "hosts": {"a": {"facts": {}}}}',
}
PIECES = [
    *(bytes([byte]) for byte in b'\n\r\t "\\<>&{}[],:=`~\0\1\xff'),
    *[
        b"null",
        b"1e999",
        b"[[1]]",
        b'"\\ud800"',
        b"9" * 30,
        b"\xff" * 8,
        b"<a ",
        b"<div>",
        b"<div>\n ",
        b"<script>",
        b"<!--",
        b"&#",
    ],
    *[
        b"```\n",
        b"> ",
        b'{"MESSAGE":',
        b'{"results":[',
        b"{}",
        b"MESSAGE\n",
        b"     a\n",
        b"<a line-n",
        b"\n{",
        b"\n ",
        b"\n[",
    ],
]


@contextlib.contextmanager
def lines_or_refusal():
    """The limit is on this process's own CPU time, and far above need."""

    def ran_away(*_):
        pytest.fail("it ran away")

    signal.signal(signal.SIGVTALRM, ran_away)
    signal.setitimer(signal.ITIMER_VIRTUAL, 5)
    try:
        with contextlib.suppress(InputError):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def mutated(data, choices):
    for _ in range(choices.randint(1, 4)):
        start = choices.randrange(len(data))
        piece = choices.choice([*PIECES, choices.randbytes(2)])
        data = data[:start] + piece + data[start + choices.choice([0, len(piece), len(piece), 9]) :]
    return data


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_files(name):
    choices = random.Random(name)
    for _ in range(150):
        with lines_or_refusal():
            read(mutated(SEEDS[name], choices))


@pytest.mark.parametrize("name", ["short-iso", "json", "export", "verbose", "events", "page", "markdown"])
def test_long_repeats(name):
    for piece in PIECES:
        with lines_or_refusal():
            read(SEEDS[name] + b"\n" + piece * (30000 // len(piece)))
