"""What the API knows: pending certificate requests, and the nodes that a task waits for."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..logs.history import first_label
from .casebook import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .case import Case, Host

NODE_USER = "system:node:"


def requested_node(csr):
    # type: (dict[str, Any]) -> str
    name = csr["common_name"] or ""
    return name[len(NODE_USER) :] if name.startswith(NODE_USER) else ""


def _holds_valid(host, use):
    # type: (Host, str) -> bool
    held = host.fact("certificates") or {}
    certificates = [held.get("client")] if use == "client" else [c for c in held.get("others", []) if use in c["path"]]
    return any(one and (one["not_after"] or 0) > host.facts["clock"]["started"] for one in certificates)


def _requests(case, awaited):
    # type: (Case, dict[str, str]) -> set[str]
    """Report each pending request of a node, and return the hosts that wait for one."""
    by_key = {key: host for host in case.nodes for key in host.fact("certificates", "keys") or []}
    by_node = {host.node_name: host for host in case.nodes}
    waiting = set()
    for csr in case.cluster.get("csrs") or []:
        node, serving = requested_node(csr), "server auth" in csr["usages"]
        if not node:
            continue
        proof = [fact("CSR " + csr["name"], "Pending, for %s, from %s" % (csr["common_name"], csr["requester"]))]
        values = {"csr": csr["name"], "name": node, "approve": case.installer.approve_command}
        host = by_key.get(csr["key"]) or by_node.get(node)
        own_serving = serving and csr["requester"] == csr["common_name"]
        if host and own_serving and _holds_valid(host, "kubelet-server"):
            continue  # left over from an earlier start
        if host and (own_serving or (csr["key"] in by_key and not _holds_valid(host, "client"))):
            case.observe("csr-pending", "serving" if serving else "client", host.name, proof, **values)
            waiting.add(host.name)
        elif node in awaited or (host and not serving and host.has_started and not _holds_valid(host, "client")):
            # A kubelet that rotates its certificates keeps the key in memory, so the request cannot be tied to it.
            name = host.name if host else awaited[node]
            case.observe("csr-pending", "general", name, proof, **values).confidence = "likely"
            waiting.add(name)
        elif case.api_host:
            case.observe("csr-pending", "stranger", case.api_host.name, proof, **values)
    return waiting


def _awaited_nodes(case, awaited):
    # type: (Case, dict[str, str]) -> None
    known = set(case.registered).union(requested_node(csr) for csr in case.cluster.get("csrs") or [])
    by_label = {first_label(name): name for name in sorted(known)}
    for name, host in sorted(awaited.items()):
        other = by_label.get(first_label(name))
        if name not in known and other and other not in awaited:
            proof = [fact("the task", "waits for the node " + name), fact("the API", "knows the node " + other)]
            seen = case.observe("hostname-mismatch", "listed", host, proof, asked=name, listed=other, wanted=name)
            seen.names = {"installer": name, "kubelet": other}
        elif name not in known:
            case.note_failure(host, fact("the API", "has neither a node nor a pending request called " + name))


def check(case):
    # type: (Case) -> None
    if not case.cluster:
        if any(host.has_started for host in case.nodes):
            for host in case.masters or case.nodes:
                if not host.fact("cluster", "error"):  # which the host has noted itself
                    case.skip(host.name, "no master's API answered, so nodes, pods and CSRs were not listed")
        return
    awaited = {}  # type: dict[str, str]
    for host in case.hosts:
        awaited.update(host.entry.get("awaited", {}).get("nodes", {}))
    waiting = _requests(case, awaited)
    _awaited_nodes(case, awaited)
    if case.cluster.get("csrs") is not None:
        for seen in case.observations:
            if seen.rule.id == "csr-pending" and seen.check == "logs" and not seen.over and seen.host not in waiting:
                seen.confidence = "possible"  # the journal suggests it, but the API has no such request
