"""`nodedoctor explain` on a large journal, against grep."""

import gzip
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lab.paths import REPO

CAUSE = "Dec 25 10:00:00 h1.lab.test origin-node[7]: F1225 10:00:00.000000 7 server.go:1] unknown flag: --planted\n"
VARYING = re.compile(r"[0-9a-f]{8,}|(?<=\.)\d{6}")


def write_log(path, megabytes):
    """Repeat the lab's healthy journals with fresh ids and microseconds, and put a cause on one host in the middle."""
    journals = sorted(REPO.glob("tests/fixtures/journals/none-*"))
    text = "".join(gzip.decompress(journal.read_bytes()).decode() for journal in journals)
    rng = random.Random(1)

    def fresh(found):
        return "".join(rng.choices("0123456789" if found[0].isdigit() else "0123456789abcdef", k=len(found[0])))

    copies = (megabytes << 20) // len(text) + 1
    with path.open("w") as stream:
        for copy in range(copies):
            stream.write(VARYING.sub(fresh, text) + (CAUSE.replace("h1.", "h9.") if copy == copies // 2 else ""))


def measure(*argv):
    """Return the median seconds of three runs, the peak megabytes, and the output."""
    seconds = []
    for _ in range(3):
        started = time.perf_counter()
        process = subprocess.Popen(argv, stdout=subprocess.PIPE, env={**os.environ, "LC_ALL": "C.UTF-8"})
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds), usage.ru_maxrss / 1024, output


def large_log():
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "10.log"), Path(folder, "100.log")
        write_log(small, 10)
        write_log(large, 100)
        explain = [sys.executable, REPO / "scripts/nodedoctor", "explain", "--json"]
        grep, ten = measure("grep", "-Eic", "error|fail|fatal", large)[0], measure(*explain, small)[0]
        hundred, memory, output = measure(*explain, large)
    assert json.loads(output)["cause"] == "unknown-flag"
    yield f"100 MB log ({hundred:.1f} s) against grep ({grep:.2f} s)", hundred / grep, 60
    yield f"100 MB log against 10 MB ({ten:.1f} s)", hundred / ten, 12
    yield "100 MB log, peak memory in MB", memory, 150
