"""Answers every module call with a lab host's recorded facts, renamed. One node in ten waits for its CSR."""

import json
import os
import time
from pathlib import Path

from ansible.plugins.connection import ConnectionBase

DOCUMENTATION = """
name: replay
short_description: Replay recorded facts
description: For benchmarks.
author: The nodedoctor authors
extends_documentation_fragment: [connection_pipelining]
"""

RECORDED = Path(__file__).resolve().parents[2] / "fixtures/evidence-format-1.json"


def facts_of(number):
    model = 1 if number == 1 else 3 if number % 10 == 0 else 2
    facts = json.loads(RECORDED.read_text())["hosts"][f"h{model}.lab.test"]["facts"]
    facts["clock"] = {"started": time.time(), "finished": time.time()}
    held = facts["certificates"]
    for certificate in filter(None, [held["client"], *held["others"]]):
        certificate["not_after"] = time.time() + 86400
    if number == 1:
        node, (csr,) = facts["cluster"]["nodes"][0], facts["cluster"]["csrs"]
        numbers = range(1, int(os.environ["REPLAY_COUNT"]) + 1)
        facts["cluster"]["nodes"] = [{**node, "name": f"h{n}.lab.test"} for n in numbers if n % 10]
        waiting = [
            {"name": f"csr-{n}", "key": str(n), "common_name": f"system:node:h{n}.lab.test"} for n in numbers[9::10]
        ]
        facts["cluster"]["csrs"] = [{**csr, **own} for own in waiting]
        return json.dumps(facts)
    held["keys"] = [str(number)]
    address = f"10.78.{number // 250}.{number % 250 + 1}"
    return json.dumps(facts).replace(f"h{model}.lab", f"h{number}.lab").replace(f"10.77.0.1{model}", address)


class Connection(ConnectionBase):
    transport = "replay"
    has_pipelining = True

    def _connect(self):
        return self

    def exec_command(self, cmd, in_data=None, sudoable=True):
        number = int(self._play_context.remote_addr.partition(".")[0][1:])
        return 0, f'{{"changed": false, "evidence": {facts_of(number)}}}'.encode(), b""

    def put_file(self, in_path, out_path):
        raise NotImplementedError

    def fetch_file(self, in_path, out_path):
        raise NotImplementedError

    def close(self):
        pass
