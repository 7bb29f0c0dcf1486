"""Whether each node reaches the API. Workers that fail because the master is down are the master's finding."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from .casebook import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .case import Case, Host


def _is_down(case, master):
    # type: (Case, Host) -> bool
    if not master.facts:
        return True
    if master.fact("cluster", "answers") or master.fact("ports") is None:
        return False
    needed = case.installer.ports(master.roles, master.variables, master.facts)
    listens = any(needed[one["port"]].purpose == "the API" for one in master.facts["ports"] if one["port"] in needed)
    return not listens or any(
        seen.host == master.name and seen.is_error and not seen.predicted for seen in case.observations
    )


def _blame_the_master(case):
    # type: (Case) -> None
    masters = {host.name for host in case.masters}
    cut_off = {seen.host for seen in case.observations if seen.rule.id == "api-unreachable"} - masters
    case.observations = [seen for seen in case.observations if seen.rule.id != "api-unreachable"]
    if not cut_off:
        return
    causes = [seen for seen in case.observations if seen.host in masters and seen.is_error and not seen.predicted]
    if not causes:
        master = case.masters[0].name
        proof = case.failures.get(master, [fact("the API", "nothing listens on its port")])[-2:]
        causes = [case.observe("api-unreachable", "master-down", master, proof, count=len(cut_off))]
    for seen in causes:
        seen.affected = sorted(cut_off)


def _drop_what_has_passed(case):
    # type: (Case) -> None
    """A stopped node's journal may end with refusals from an API that it can reach now."""
    reach_it = {host.name for host in case.hosts if host.fact("api_connection", "outcome") == "open"}
    case.observations = [
        seen
        for seen in case.observations
        if not (seen.rule.id == "api-unreachable" and seen.rule.detail == "refused" and seen.host in reach_it)
    ]


def check(case):
    # type: (Case) -> None
    _drop_what_has_passed(case)
    for host in case.nodes:
        connection = host.fact("api_connection")
        if not connection or connection["outcome"] == "open" or not host.has_started:
            continue
        proof = fact("connecting to " + connection["endpoint"], connection["outcome"])
        case.note_failure(host.name, proof)
        if connection["outcome"] == "name does not resolve":
            case.observe("dns-resolution", "lookup", host.name, [proof], name=connection["endpoint"].rpartition(":")[0])
        elif not host.is_master:
            values = {"address": connection["endpoint"], "outcome": connection["outcome"]}
            case.observe("api-unreachable", "connection", host.name, [proof], **values)
    if case.masters and all(_is_down(case, master) for master in case.masters):
        _blame_the_master(case)
