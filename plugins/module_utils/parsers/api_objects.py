"""The few fields that we take from the API's objects."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import calendar
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..model.cluster import Condition, HeldPod, Node, Pod

    ApiObject = dict[str, Any]  # as the API sent it

_NETWORK_PLUGIN = re.compile(r"calico-node|canal|cilium|flannel|weave|kube-router|kube-ovn|antrea|^(sdn|ovs|ovnkube)-")


def is_network_plugin(pod):
    # type: (str) -> bool
    return bool(_NETWORK_PLUGIN.search(pod))


def _trouble(condition):
    # type: (ApiObject) -> Condition
    moment = [int(part) for part in re.findall(r"[0-9]+", condition.get("lastTransitionTime") or "")]
    return {
        "type": condition["type"],
        "status": condition["status"],
        "reason": condition.get("reason") or "",
        "message": (condition.get("message") or "")[:400],
        "since": calendar.timegm(tuple(moment[:6])) if len(moment) >= 6 else None,
    }


def _is_ready(item):
    # type: (ApiObject) -> bool
    conditions = item.get("status", {}).get("conditions") or []
    return any(condition["type"] == "Ready" and condition["status"] == "True" for condition in conditions)


def node_of(item):
    # type: (ApiObject) -> Node
    status = item.get("status", {})
    conditions = {condition["type"]: condition["status"] for condition in status.get("conditions") or []}
    return {
        "name": item["metadata"]["name"],
        "ready": conditions.get("Ready"),
        "disk_pressure": conditions.get("DiskPressure") == "True",
        "machine_id": status.get("nodeInfo", {}).get("machineID"),
        "addresses": [address["address"] for address in status.get("addresses") or []],
        "troubles": [
            _trouble(one)
            for one in status.get("conditions") or []
            if (one["status"] == "True") != (one["type"] == "Ready")
        ],
        "version": status.get("nodeInfo", {}).get("kubeletVersion"),
        "is_cordoned": bool(item.get("spec", {}).get("unschedulable")),
    }


def pod_of(item):
    # type: (ApiObject) -> Pod
    status = item.get("status", {})
    containers = (status.get("initContainerStatuses") or []) + (status.get("containerStatuses") or [])
    waiting = next((one for one in containers if one.get("state", {}).get("waiting")), None)
    return {
        "name": item["metadata"]["name"],
        "node": item["spec"].get("nodeName"),
        "ready": _is_ready(item),
        "restarts": sum(container.get("restartCount", 0) for container in containers),
        "waiting": waiting["state"]["waiting"].get("reason") if waiting else None,
        "namespace": item["metadata"].get("namespace", ""),
        "image": waiting.get("image") if waiting else None,
    }


def _selects(selector, labels):
    # type: (ApiObject, dict[str, str]) -> bool
    """An empty selector meant no pod before Kubernetes 1.21 and every pod since, so it proves nothing."""
    terms = [
        {"key": key, "operator": "In", "values": [value]} for key, value in selector.get("matchLabels", {}).items()
    ]
    terms += selector.get("matchExpressions") or []
    return bool(terms) and all(
        (labels.get(term["key"]) in term["values"] if term.get("values") else term["key"] in labels)
        == (term["operator"] in ("In", "Exists"))
        for term in terms
    )


def held_pods(pods, budgets):
    # type: (list[ApiObject], list[ApiObject]) -> list[HeldPod]
    """A drain leaves mirror pods and those of daemon sets alone, and has to evict the others."""
    spent = [budget for budget in budgets if budget.get("status", {}).get("disruptionsAllowed") == 0]
    held = []  # type: list[HeldPod]
    for pod in pods:
        about = pod["metadata"]
        is_left_alone = is_mirror(pod) or any(one["kind"] == "DaemonSet" for one in about.get("ownerReferences") or [])
        for budget in spent if not is_left_alone and pod.get("status", {}).get("phase") == "Running" else []:
            is_its_own = budget["metadata"]["namespace"] == about["namespace"]
            if is_its_own and _selects(budget["spec"].get("selector") or {}, about.get("labels") or {}):
                where = pod["spec"]["nodeName"]
                name = budget["metadata"]["name"]
                held.append({"node": where, "pod": about["name"], "namespace": about["namespace"], "budget": name})
    return held


def is_mirror(pod):
    # type: (ApiObject) -> bool
    return "kubernetes.io/config.mirror" in (pod["metadata"].get("annotations") or {})


def csr_state(item):
    # type: (ApiObject) -> str
    conditions = item.get("status", {}).get("conditions")
    return str(conditions[-1]["type"]) if conditions else "Pending"
