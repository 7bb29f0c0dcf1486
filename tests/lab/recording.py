"""Records what a lab host's systemd answers to the collectors, and plays it back where that systemd cannot run.

To record: NODEDOCTOR_LAB_LAYER=FOLDER scripts/test tests/integration/test_systemd.py --record "ORIGIN"
"""

import gzip
import json
import shlex

from ansible_collections.nodedoctor.cluster.plugins.module_utils.host.machine import Machine, Output, Unavailable

from lab.paths import REPO

FIXTURE = REPO / "tests/fixtures/systemd-219.json.gz"
PROGRAMS = ("systemctl", "journalctl", "hostnamectl")


def save(recording):
    FIXTURE.write_bytes(gzip.compress(json.dumps(recording, indent=1, sort_keys=True).encode(), mtime=0))


def load():
    return json.loads(gzip.decompress(FIXTURE.read_bytes()))


class Recorded(Machine):
    """A host that has only systemd's programs and its units' files. With no lab host, it has only the tape."""

    def __init__(self, tape, host=None):
        super().__init__(timeout=60)
        self.tape = tape
        self.host = host
        self.never_recorded = []

    def run(self, argv, stdin="", environment=None, timeout=None):
        if argv[0] not in PROGRAMS:
            raise Unavailable(f"`{argv[0]}` is not recorded")
        line = shlex.join(argv)
        if self.host:
            done = self.host.shell(f"LC_ALL=C TZ=UTC {line}")
            self.tape[line] = {
                "status": done.returncode,
                "stdout": done.stdout.decode(),
                "stderr": done.stderr.decode(),
            }
        if line not in self.tape:
            self.never_recorded.append(line)
        return Output(**self.tape[line])

    def read(self, path, tail=False):
        if (
            self.host
            and (path == "/proc/uptime" or path.startswith("/etc/sysconfig/"))
            and self.host.path(path).exists()
        ):
            self.tape[path] = self.host.run(f"cat {path}")
        return self.tape.get(path)

    def exists(self, path):
        return path in self.tape

    def names_in(self, folder):
        return []

    def login_environment(self):
        return {}
