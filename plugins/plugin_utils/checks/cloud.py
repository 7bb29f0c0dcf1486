"""The cloud provider's config, the login that it describes, and the instance that each node needs."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections

from ..logs.history import first_label
from .case import PREFLIGHT
from .casebook import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .case import Case, Host


def config_in_force(phase, entry):
    # type: (str, dict[str, Any]) -> dict[str, Any] | None
    """Before an install the inventory's config counts, as it will replace the host's. After it, the host's does."""
    on_host = ((entry.get("facts") or {}).get("cloud") or {}).get("config")  # type: dict[str, Any] | None
    planned = (entry.get("planned_cloud") or {}).get("config")  # type: dict[str, Any] | None
    return (planned or on_host) if phase == PREFLIGHT else (on_host or planned)


def _presence(case, host):
    # type: (Case, Host) -> None
    cloud, planned = host.facts["cloud"], host.entry.get("planned_cloud") or {}
    if planned.get("unreadable"):
        proof = [fact("the inventory", planned["unreadable"])]
        case.predict("cloud-config", "absent", host.name, proof, path=planned["path"])
    elif planned.get("unchecked"):
        case.skip(host.name, planned["unchecked"])
    elif cloud["exists"] is False and planned.get("missing"):
        proof = [fact("the inventory", "not set: " + ", ".join(planned["missing"]))]
        case.predict("cloud-config", "variables", host.name, proof, missing=", ".join(planned["missing"]))
    elif cloud["exists"] is False and cloud["in_use"] and not (case.phase == PREFLIGHT and planned):
        seen = case.observe(
            "cloud-config", "absent", host.name, [fact(cloud["path"], "no such file")], path=cloud["path"]
        )
        seen.predicted = host.is_well


def _syntax(case, host, config):
    # type: (Case, Host, dict[str, Any]) -> None
    for problem in config["problems"]:
        proof = [fact(config["source"], problem["message"], problem["line"])]
        # A config made from variables has no line that the user could look at.
        line = " line %d" % problem["line"] if problem["line"] and config["source"].startswith("/") else ""
        values = {"source": config["source"], "line": line, "message": problem["message"], "fix": problem["fix"]}
        if "cut short" in problem["message"] and config["source"].startswith("the inventory"):
            values["fix"] = """Make double quotes part of the value itself, as in '"pass#word"'"""
        seen = case.observe("cloud-config", "file", host.name, proof, **values)
        seen.severity = "error" if problem["fatal"] else "warning"
        seen.predicted = host.is_well


class _Login:
    def __init__(self, answer):
        # type: (dict[str, Any]) -> None
        self.answer = answer
        self.servers = collections.Counter(answer.get("servers") or [])
        self.by_label = {first_label(name): name for name in sorted(self.servers)}


def _instance(case, host, login):
    # type: (Case, Host, _Login) -> None
    name = host.node_name
    if not name:
        case.skip(host.name, "the node's name is not known, so it was not looked for in Nova")
    elif login.servers[name] != 1:
        proof = [
            fact("Nova", "%d of %d servers are called %s" % (login.servers[name], len(login.answer["servers"]), name))
        ]
        near = login.by_label.get(first_label(name))
        detail = "nova-twice" if login.servers[name] else "nova"
        case.observe("cloud-instance-name", detail, host.name, proof, name=name, similar=near and " It has %s." % near)


def _login(case, host, config, login):
    # type: (Case, Host, dict[str, Any], _Login) -> None
    answer = login.answer
    values = {"url": config["auth_url"], "source": config["source"]}
    status, region, regions = answer["status"], config["region"], answer["regions"]
    proof = [fact("Keystone, from " + answer["host"], answer["error"] or "HTTP %s" % status)]
    if status is None and "CERTIFICATE_VERIFY" not in answer["error"]:
        case.observe("cloud-unreachable", "keystone", host.name, proof, error=answer["error"], **values)
    elif status in (401, 403):
        case.observe("cloud-auth", "keystone", host.name, proof, status=status, **values)
    elif status is None or status >= 300 or answer["error"]:
        case.skip(host.name, "the OpenStack login was not conclusive: %s" % proof[0]["text"])
    elif (region and region not in regions) or (not region and len(regions) != 1):
        listed = ", ".join(regions) or "none"
        proof = [fact("Keystone's catalogue", "compute regions: " + listed)]
        case.observe("cloud-config", "region", host.name, proof, region=region, regions=" It has: %s." % listed)
    elif answer["scope"] != config["scope"] or answer["region"] != region:
        case.skip(host.name, "its login was tried once, for another project or region, and was not repeated")
    else:
        _instance(case, host, login)


def check(case):
    # type: (Case) -> None
    logins = {key: _Login(answer) for key, answer in case.run.get("logins", {}).items()}
    for host in case.nodes:
        if not host.fact("cloud"):
            continue
        case.uses_cloud = True
        _presence(case, host)
        config = config_in_force(case.phase, host.entry)
        if not config:
            continue
        _syntax(case, host, config)
        if config.get("credential") in logins:
            before = len(case.observations)
            _login(case, host, config, logins[config["credential"]])
            for seen in case.observations[before:]:
                seen.predicted = host.is_well
        elif host.facts["cloud"]["provider"] == "openstack":
            case.skip(host.name, "no login to Keystone was tried: it is turned off, or the config is not usable")
