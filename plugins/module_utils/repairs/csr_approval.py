"""Approves the proven requests: each node's client request, and then the serving one that follows it."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from ..host.cluster import csr_state, describe_csr
from ..host.machine import Unavailable
from .csr_proof import CLIENT, SERVING, Unproven, prove, use_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..host.cluster import Client
    from ..host.machine import Machine

# A kubelet that wants a serving certificate asks for it within seconds of registering.
SECONDS_FOR_A_SERVING_REQUEST = 12


class Approver:
    def __init__(self, machine, client, hosts, requester, check_mode):
        # type: (Machine, Client, list[dict[str, Any]], str, bool) -> None
        self._machine = machine
        self._client = client
        self._hosts = {}  # type: dict[str, list[dict[str, Any]]]
        for host in hosts:
            self._hosts.setdefault(host["node"], []).append(host)
        self._requester = requester
        self._check_mode = check_mode
        self._described = {}  # type: dict[str, dict[str, Any]]
        self.approved = []  # type: list[dict[str, str]]
        self.left = {}  # type: dict[str, str]

    def _describe(self, item):
        # type: (dict[str, Any]) -> dict[str, Any]
        uid = item["metadata"]["uid"]
        if uid not in self._described:
            self._described[uid] = describe_csr(self._machine, item)
        return dict(self._described[uid], state=csr_state(item))

    def _pass(self):
        # type: () -> None
        items = [
            item
            for item in self._client.csrs()
            if csr_state(item) == "Pending" or "client auth" in item["spec"].get("usages", [])
        ]
        requests = [self._describe(item) for item in items]
        issued = {}  # type: dict[str, set[str]]
        for csr in requests:
            if csr["state"] == "Approved":
                issued.setdefault(csr["common_name"], set()).add(csr["key"])
        self.left = {}
        for csr in requests:
            if csr["state"] != "Pending":
                continue
            try:
                host = prove(csr, self._hosts, self._requester, issued.get(csr["common_name"], set()))
                if not self._check_mode:
                    self._client.approve(csr["name"], csr["uid"])
            except (Unproven, Unavailable) as error:
                self.left[csr["name"]] = error.args[0]
            else:
                self.approved.append(
                    {"name": csr["name"], "host": host["host"], "node": host["node"], "use": use_of(csr)}
                )

    def _nodes(self, use):
        # type: (str) -> set[str]
        return {one["node"] for one in self.approved if one["use"] == use}

    def result(self):
        # type: () -> dict[str, Any]
        names = [one["name"] for one in self.approved]
        before, after = ["".join("%s %s\n" % (name, state) for name in names) for state in ("Pending", "Approved")]
        return {
            "changed": bool(names),
            "approved": self.approved,
            "left": [{"name": name, "why": why} for name, why in sorted(self.left.items())],
            "diff": [{"before": before, "after": after}],
        }

    def run(self, wait):
        # type: (int) -> None
        self._pass()
        deadline = time.time() + wait
        all_registered = False
        while not self._check_mode and time.time() < deadline:
            registered = {node["metadata"]["name"] for node in self._client.get("/api/v1/nodes")["items"]}
            if self._nodes(CLIENT) <= registered:
                if self._nodes(CLIENT) <= self._nodes(SERVING):
                    break
                if not all_registered:
                    all_registered, deadline = True, min(deadline, time.time() + SECONDS_FOR_A_SERVING_REQUEST)
            time.sleep(1)
            self._pass()
        if self.approved and not self._check_mode:
            time.sleep(2)  # for the kubelets to store what they were issued, before they are looked at again
