"""Nodes, control plane pods and CSRs, as the API tells them to a master's own client."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import json
import re
import shutil
import tempfile

from ..model import gaps
from ..parsers.api_objects import csr_state, node_of, pod_of
from ..text import decode, last_line
from .certificates import describe_request
from .machine import Unavailable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.cluster import Cluster, Csr
    from ..model.layout import Places
    from ..parsers.api_objects import ApiObject
    from .machine import Machine, Output

CSR_PATH = "/apis/certificates.k8s.io/%s/certificatesigningrequests"


class Client:
    """kubectl or oc with the admin kubeconfig. Use it in a `with` block."""

    def __init__(self, machine, layout):
        # type: (Machine, Places) -> None
        installed = [client for client in layout.clients if machine.which(client[0])]
        if not installed:
            raise Unavailable("neither kubectl nor oc is installed", gaps.NO_PROGRAM)
        if machine.read_with_secrets(layout.admin_kubeconfig) is None:
            raise Unavailable("%s does not exist yet" % layout.admin_kubeconfig, gaps.NOT_YET)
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
        # type: (str) -> ApiObject
        done = self._run([self._command[0], "get", "--raw", path])
        if done.status:
            raise Unavailable(last_line(done.stderr))
        return dict(json.loads(done.stdout))

    def csrs(self):
        # type: () -> list[ApiObject]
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


def describe_csr(machine, item):
    # type: (Machine, ApiObject) -> Csr
    spec = item["spec"]
    return dict(  # type: ignore[return-value]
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
    # type: (Machine, Client) -> list[Csr]
    """Describe the newest pending requests. Each costs a run of openssl, and a stuck cluster has thousands."""
    limit = 300
    pending = [item for item in client.csrs() if csr_state(item) == "Pending"]
    pending.sort(key=lambda item: str(item["metadata"]["creationTimestamp"]))
    if len(pending) > limit:
        why = "%d are pending, and only the newest %d were read" % (len(pending), limit)
        machine.skip("older CSRs", why, gaps.TOO_LARGE)
    return [describe_csr(machine, item) for item in pending[-limit:]]


def collect(machine, layout):
    # type: (Machine, Places) -> Cluster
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
            "nodes": [node_of(node) for node in nodes],
            "pods": [pod_of(pod) for pod in mirrors],
            "csrs": machine.attempt("CSRs", _csrs, machine, client),
        }
