import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.host.certificates import describe_request
from ansible_collections.nodedoctor.cluster.plugins.module_utils.host.machine import Machine
from ansible_collections.nodedoctor.cluster.plugins.module_utils.repairs.csr_proof import Unproven, prove

from lab import pki

KEY = pki.new_key()
USER = "system:node:n1"
SERVING = {"usages": ["server auth"], "requester": USER, "names": ["n1", "10.0.0.1"], "key": None}


def request(common_name=USER, organization="system:nodes", names=(), key=KEY, **fields):
    described = describe_request(Machine(), pki.signing_request(common_name, organization, names, key))
    usual = {"requester": "bootstrapper", "groups": ["system:nodes"], "usages": ["client auth"], "signer": None}
    return {**described, **usual, "credential": None, **fields}


def check(csr, issued=(), **changes):
    key = request()["key"]
    client = {"common_name": USER, "key": key, "sha256": "aa"}
    host = {"host": "one", "node": "n1", "names": ["n1"], "addresses": ["10.0.0.1"], "keys": [key], "client": client}
    return prove(csr, {"n1": [{**host, **changes}]}, r"bootstrapper\Z", set(issued))["host"]


def test_a_hosts_own_requests_are_proven():
    assert check(request()) == check(request(**SERVING, credential="X509SHA256=aa")) == "one"


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"key": None}, "its key is not on that host"),
        ({"common_name": "system:node:n2"}, "not the name of exactly one inventory host"),
        ({"common_name": "admin"}, "subject"),
        ({"organization": "system:masters"}, "subject"),
        ({"requester": "bootstrapper-2"}, "not the nodes' bootstrap user"),
        ({"usages": ["client auth", "server auth"]}, "usages"),
        ({"usages": ["client auth", "cert sign"]}, "usages"),
        ({"signer": "kubernetes.io/kube-apiserver-client"}, "signer"),
        ({"names": ["n1"]}, "no other names"),
        ({"signature_ok": False}, "signature"),
        ({**SERVING, "requester": "bootstrapper"}, "not from the node itself"),
        ({**SERVING, "names": ["n1", "api"]}, "DNS:api"),
        ({**SERVING, "names": ["10.0.0.2"]}, "10.0.0.2"),
        ({**SERVING, "credential": "X509SHA256=bb"}, "not the one on one"),
    ],
)
def test_any_other_is_not(changes, why):
    with pytest.raises(Unproven, match=why):
        check(request(**changes))


def test_a_serving_request_is_not_proven_once_another_machine_has_the_name():
    with pytest.raises(Unproven, match="also issued"):
        check(request(**SERVING), issued=["another key"])
    with pytest.raises(Unproven, match="another machine asked"):
        check(request(**SERVING), client={"common_name": None, "key": None, "sha256": None})
