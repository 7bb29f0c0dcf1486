"""Whether each node reaches the API. Workers that fail because the master is down are the master's finding."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...module_utils.model.facts import NO_SUCH_NAME
from .casebook import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .case import Case, Host


def _is_down(case, master, in_error):
    # type: (Case, Host, set[str]) -> bool
    if not master.facts:
        return True
    if master.facts.get("cluster", {}).get("answers") or "ports" not in master.facts:
        return False
    needed = case.installer.ports(master.roles, master.variables, master.facts)
    listens = any(needed[one["port"]].is_api for one in master.facts["ports"] if one["port"] in needed)
    return not listens or master.name in in_error


def check(case):
    # type: (Case) -> None
    for host in case.nodes:
        connection = host.facts.get("api_connection")
        if host.reaches_the_api:
            # A stopped node's journal may end with refusals from an API that it can reach now.
            case.refute("api-unreachable", host.name, detail="refused")
        elif connection and host.has_started:
            proof = fact("connecting to " + connection["endpoint"], connection["outcome"])
            case.note_failure(host.name, proof)
            if connection["outcome"] == NO_SUCH_NAME:
                name = connection["endpoint"].rpartition(":")[0]
                case.observe("dns-resolution", "lookup", host.name, [proof], name=name)
            elif not host.is_master:
                values = {"address": connection["endpoint"], "outcome": connection["outcome"]}
                case.observe("api-unreachable", "connection", host.name, [proof], **values)
    in_error = {seen.host for seen in case.errors() if not seen.predicted}
    if case.masters and all(_is_down(case, master, in_error) for master in case.masters):
        signs = case.failures.get(case.masters[0].name, [fact("the API", "nothing listens on its port")])[-2:]
        case.trace("api-unreachable", [master.name for master in case.masters], "master-down", signs)
