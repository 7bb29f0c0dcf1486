#!/usr/bin/python
# WANT_JSON
"""Stands in for node_facts, with a lab worker's saved facts. The host's name says what state it is in."""

import json
import os
import time

folder, host, now = os.environ["STAND_IN_FOLDER"], os.environ["STAND_IN_HOST"], time.time()
with open(os.path.join(folder, "looks"), "a") as stream:
    stream.write(host + "\n")
with open(os.path.join(folder, "evidence.json")) as stream:
    facts = json.loads(stream.read().replace("h2.lab.test", host))["hosts"][host]["facts"]
lines = []
if host.startswith("doomed"):
    facts["service"].update(active_state="activating", sub_state="auto-restart", active_seconds=0, restarts=9)
    for ago in (10, 5, 0):
        lines += [
            (ago, "systemd[1]: Starting OpenShift Node..."),
            (ago, "origin-node[9]: F0101 00:00:00.000000 9 server.go:1] unknown flag: --gone"),
            (ago, "systemd[1]: origin-node.service: main process exited, code=exited, status=255/n/a"),
        ]
elif host.startswith("slow"):
    facts["service"].update(active_seconds=3)
    time.sleep(2)
else:
    facts["service"].update(active_seconds=9999)
stamped = [time.strftime("%Y-%m-%dT%H:%M:%S+0000 ", time.gmtime(now - ago)) + host + " " + text for ago, text in lines]
facts.update(clock={"started": now, "finished": now}, journals={"origin-node": stamped}, certificates=None)
print(json.dumps({"changed": False, "evidence": facts}))
