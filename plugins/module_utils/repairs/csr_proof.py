"""Decides whether a certificate request is provably a known host's own."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import socket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CLIENT, SERVING = "client", "serving"
_USAGES = {CLIENT: "client auth", SERVING: "server auth"}
_ALSO_ALLOWED = ("digital signature", "key encipherment")
_SIGNERS = {CLIENT: "kubernetes.io/kube-apiserver-client-kubelet", SERVING: "kubernetes.io/kubelet-serving"}


class Unproven(Exception):
    pass


def use_of(csr):
    # type: (dict[str, Any]) -> str
    for use, usage in _USAGES.items():
        if set(csr["usages"]).difference(_ALSO_ALLOWED) == {usage} and csr["signer"] in (None, _SIGNERS[use]):
            return use
    raise Unproven("its usages or signer are not a kubelet's")


def _packed(address):
    # type: (str) -> bytes | None
    try:
        return socket.inet_pton(socket.AF_INET6 if ":" in address else socket.AF_INET, str(address))
    except (EnvironmentError, ValueError):
        return None


def _is_own_name(alt_name, host):
    # type: (str, dict[str, Any]) -> bool
    kind, value = alt_name.partition(":")[::2]
    if kind == "IP Address":
        return _packed(value) is not None and _packed(value) in [_packed(address) for address in host["addresses"]]
    return kind == "DNS" and value.lower() in host["names"]


def _prove_client(csr, host, requester):
    # type: (dict[str, Any], dict[str, Any], str) -> None
    if not (re.match(requester, csr["requester"]) or csr["requester"] == csr["common_name"]):
        raise Unproven("it comes from %s, who is not the nodes' bootstrap user" % csr["requester"])
    if csr["alt_names"]:
        raise Unproven("a client certificate has no other names")
    # Every node has the same bootstrap credential, so only the key shows who asked.
    if csr["key"] not in host["keys"]:
        raise Unproven("it claims to be %s, but its key is not on that host" % host["node"])


def _prove_serving(csr, host, issued_keys):
    # type: (dict[str, Any], dict[str, Any], set[str]) -> None
    """The kubelet keeps a serving key in memory until it is signed. The proof is the client key that asked."""
    if csr["requester"] != csr["common_name"] or "system:nodes" not in csr["groups"]:
        raise Unproven("it comes from %s, and not from the node itself" % csr["requester"])
    foreign = [name for name in csr["alt_names"] if not _is_own_name(name, host)]
    if foreign or not csr["alt_names"]:
        raise Unproven("it asks for %s, which is not %s's own" % (foreign[0] if foreign else "no name", host["node"]))
    if csr["key"] in host["keys"]:
        return
    client = host["client"]
    holds_certificate = client["common_name"] == csr["common_name"]
    if not holds_certificate and not issued_keys:
        raise Unproven("%s holds no client certificate for that name, so another machine asked" % host["host"])
    if issued_keys.difference(host["keys"], [client["key"]]):
        raise Unproven("a client certificate for that name was also issued to a key that is not on %s" % host["host"])
    # From Kubernetes 1.32 the API records which certificate asked.
    if holds_certificate and csr["credential"] and csr["credential"] != "X509SHA256=%s" % client["sha256"]:
        raise Unproven("it was filed with a client certificate that is not the one on %s" % host["host"])


def prove(csr, hosts, requester, issued_keys):
    # type: (dict[str, Any], dict[str, list[dict[str, Any]]], str, set[str]) -> dict[str, Any]
    """Return the host that made the request, or raise Unproven.

    `hosts` is by node name. `issued_keys` are the keys of the approved client requests for the same name.
    """
    node = (csr["common_name"] or "").partition("system:node:")[2]
    if not node or csr["subject"] != ["CN=system:node:" + node, "O=system:nodes"]:
        raise Unproven("its subject is not a node's")
    if not csr["signature_ok"] or not csr["key"] or csr["asks_for_ca"]:
        raise Unproven("its signature is bad, or it asks to be a CA")
    if len(hosts.get(node, [])) != 1:
        raise Unproven("%s is not the name of exactly one inventory host that was reached" % node)
    if use_of(csr) == CLIENT:
        _prove_client(csr, hosts[node][0], requester)
    else:
        _prove_serving(csr, hosts[node][0], issued_keys)
    return hosts[node][0]
