"""Nodes, control plane pods and CSRs, as the API tells them to a master's own client."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import json
import re
import shutil
import tempfile

from ..text import decode, last_line
from .certificates import describe_request
from .machine import Unavailable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..layouts.base import Layout
    from .machine import Machine, Output

CSR_PATH = "/apis/certificates.k8s.io/%s/certificatesigningrequests"


class Client:
    """kubectl or oc with the admin kubeconfig. Use it in a `with` block."""

    def __init__(self, machine, layout):
        # type: (Machine, Layout) -> None
        installed = [client for client in layout.clients if machine.which(client[0])]
        if not installed:
            raise Unavailable("neither kubectl nor oc is installed")
        if machine.read(layout.admin_kubeconfig) is None:
            raise Unavailable("%s does not exist yet" % layout.admin_kubeconfig)
        self._machine = machine
        self._command = installed[0]
        self._csr_path = CSR_PATH % "v1"
        self._kubeconfig = layout.admin_kubeconfig

    def __enter__(self):
        # type: () -> Client
        # The clients leave caches in the home folder.
        self._home = tempfile.mkdtemp(prefix="nodedoctor-")
        return self

    def __exit__(self, *error):
        # type: (*object) -> None
        shutil.rmtree(self._home, ignore_errors=True)

    def _run(self, argv):
        # type: (list[str]) -> Output
        environment = {"HOME": self._home, "KUBECONFIG": self._kubeconfig}
        timeout = "--request-timeout=%ds" % max(1, self._machine.timeout - 2)
        return self._machine.run(argv[:1] + [timeout] + argv[1:], environment=environment)

    def get(self, path):
        # type: (str) -> Any
        done = self._run([self._command[0], "get", "--raw", path])
        if done.status:
            raise Unavailable(last_line(done.stderr))
        return json.loads(done.stdout)

    def csrs(self):
        # type: () -> list[dict[str, Any]]
        try:
            return list(self.get(self._csr_path)["items"])
        except Unavailable:
            self._csr_path = CSR_PATH % "v1beta1"
            return list(self.get(self._csr_path)["items"])

    def approve(self, name, uid):
        # type: (str, str) -> None
        """Approval goes by name, so make sure that the name still means the request that was checked."""
        if not re.match(r"\w[\w.-]*\Z", name):
            raise Unavailable("its name is not one that a kubelet gives")
        if self.get("%s/%s" % (self._csr_path, name))["metadata"]["uid"] != uid:
            raise Unavailable("it was replaced while it was being checked")
        done = self._run(self._command + ["certificate", "approve", name])
        if done.status:
            raise Unavailable(last_line(done.stderr))


def _is_ready(item):
    # type: (dict[str, Any]) -> bool
    conditions = item.get("status", {}).get("conditions") or []
    return any(condition["type"] == "Ready" and condition["status"] == "True" for condition in conditions)


def _node(item):
    # type: (dict[str, Any]) -> dict[str, Any]
    status = item.get("status", {})
    conditions = {condition["type"]: condition["status"] for condition in status.get("conditions") or []}
    return {
        "name": item["metadata"]["name"],
        "ready": conditions.get("Ready"),
        "disk_pressure": conditions.get("DiskPressure") == "True",
        "machine_id": status.get("nodeInfo", {}).get("machineID"),
        "addresses": [address["address"] for address in status.get("addresses") or []],
    }


def _pod(item):
    # type: (dict[str, Any]) -> dict[str, Any]
    containers = item.get("status", {}).get("containerStatuses") or []
    waiting = [container.get("state", {}).get("waiting") or {} for container in containers]
    return {
        "name": item["metadata"]["name"],
        "node": item["spec"].get("nodeName"),
        "ready": _is_ready(item),
        "restarts": sum(container.get("restartCount", 0) for container in containers),
        "waiting": next((state.get("reason") for state in waiting if state), None),
    }


def csr_state(item):
    # type: (dict[str, Any]) -> str
    conditions = item.get("status", {}).get("conditions")
    return str(conditions[-1]["type"]) if conditions else "Pending"


def describe_csr(machine, item):
    # type: (Machine, dict[str, Any]) -> dict[str, Any]
    spec = item["spec"]
    return dict(
        describe_request(machine, decode(base64.b64decode(spec["request"]))),
        name=item["metadata"]["name"],
        uid=item["metadata"]["uid"],
        state=csr_state(item),
        requester=spec.get("username", ""),
        groups=spec.get("groups") or [],
        credential=(spec.get("extra") or {}).get("authentication.kubernetes.io/credential-id", [None])[0],
        usages=spec.get("usages") or [],
        signer=spec.get("signerName"),
    )


def _csrs(machine, client):
    # type: (Machine, Client) -> list[dict[str, Any]]
    """Describe the newest pending requests. Each costs a run of openssl, and a stuck cluster has thousands."""
    limit = 300
    pending = [item for item in client.csrs() if csr_state(item) == "Pending"]
    pending.sort(key=lambda item: str(item["metadata"]["creationTimestamp"]))
    if len(pending) > limit:
        machine.skip("older CSRs", "%d are pending, and only the newest %d were read" % (len(pending), limit))
    return [describe_csr(machine, item) for item in pending[-limit:]]


def collect(machine, layout):
    # type: (Machine, Layout) -> dict[str, Any]
    with Client(machine, layout) as client:
        try:
            nodes = client.get("/api/v1/nodes")["items"]
        except Unavailable as error:
            machine.skip("nodes, pods and CSRs", "the API did not answer: %s" % error.args[0])
            return {"answers": False, "error": error.args[0]}
        pods = client.get("/api/v1/namespaces/kube-system/pods")["items"]
        mirrors = [pod for pod in pods if "kubernetes.io/config.mirror" in (pod["metadata"].get("annotations") or {})]
        return {
            "answers": True,
            "nodes": [_node(node) for node in nodes],
            "pods": [_pod(pod) for pod in mirrors],
            "csrs": machine.attempt("CSRs", _csrs, machine, client),
        }
