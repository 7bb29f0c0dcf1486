"""The few fields that we take from the API's objects."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..model.cluster import Node, Pod

    ApiObject = dict[str, Any]  # as the API sent it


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
    }


def pod_of(item):
    # type: (ApiObject) -> Pod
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
    # type: (ApiObject) -> str
    conditions = item.get("status", {}).get("conditions")
    return str(conditions[-1]["type"]) if conditions else "Pending"
