"""Which of the current findings can be repaired, and which must be refused, and why."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ....module_utils.text import shell_quote
from ...checks.names import why_invalid
from ...errors import InputError
from ...report.document import REPAIRS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...checks.case import Case, Host
    from ...checks.casebook import Observation

HOSTNAME, CSR, START_LIMIT = "hostname-mismatch", "csr-pending", "start-limit"


def check_ids(ids):
    # type: (list[str]) -> None
    for cause in ids:
        if cause not in REPAIRS:
            raise InputError(
                "nodedoctor_repair names `%s`, which has no repair. Known: %s" % (cause, ", ".join(sorted(REPAIRS)))
            )


def _is_registered(case, host, name):
    # type: (Case, Host, str) -> str | None
    """Say why the host must be taken as registered. Not knowing is such a reason."""
    if name in case.registered:
        return "it is registered as the node %s" % name
    if host.fact("certificates") is None or host.fact("service") is None:
        return "its certificates or its service could not be read"
    client = host.fact("certificates", "client")
    rotated = [one for one in host.fact("certificates", "others") if "-current.pem" in one["path"]]
    if rotated or (
        host.fact("certificates", "holds_client")
        and "system:node:" in (client or {}).get("common_name", "system:node:")
    ):
        return "it holds a certificate for its present name"
    if host.has_started and not case.cluster:
        return "its kubelet has run, and no API answers to say that it never registered"
    return None


def _why_not_rename(case, host, seen):
    # type: (Case, Host, Observation) -> str | None
    taken, wanted = seen.values["taken"], seen.values["awaited"]
    if host.fact("cloud") and host.fact("cloud", "provider") in ("aws", "openstack", "gce"):
        return "the cloud (%s) decides this host's name. %s" % (host.fact("cloud", "provider"), seen.values["fix"])
    if not seen.values["taken_from"].startswith("`hostname`"):
        return "the kubelet's name comes from %s, and not from the hostname. %s" % (
            seen.values["taken_from"],
            seen.values["fix"],
        )
    if why_invalid(wanted) or seen.confidence != "proven":
        return "%s is not a name to give a host. Choose one, and set it with hostnamectl set-hostname." % wanted
    if wanted in case.registered or any(wanted == other.node_name for other in case.nodes):
        return "another node already has the name %s." % wanted
    if any(wanted == other.awaited_name and other is not host for other in case.nodes):
        return "the installer takes %s for another host's name too. Correct /etc/hosts or DNS first." % wanted
    absent = [name for name in case.run["masters"] if name not in case.by_name]
    if absent:
        return "the master %s is not in this run, so %s may be taken. Add it to --limit." % (absent[0], wanted)
    reason = _is_registered(case, host, taken)
    steps = (
        "%s. By hand: drain and delete the node %s, stop its service, remove its kubeconfig and certificates, run "
        "hostnamectl set-hostname %s, and run the installer again."
    )
    return steps % (reason, shell_quote(taken), shell_quote(wanted)) if reason else None


def _is_still_so(host, seen):
    # type: (Host, Observation) -> bool
    """The journal's last fault proves nothing alone, as the service has not run since."""
    if seen.check != "logs":
        return seen.rule.id != "undetermined"
    if seen.rule.id == "swap":
        return bool(host.fact("system", "swap")) and host.fact("kubelet", "settings", "fail-swap-on") != "false"
    flags = host.fact("kubelet", "flag_names") or []
    return seen.rule.id == "unknown-flag" and seen.values.get("flag", "").lstrip("-") in flags


def _why_not_restart(case, host):
    # type: (Case, Host) -> str | None
    for seen in case.observations:
        if seen.host == host.name and seen.is_error and _is_still_so(host, seen):
            return "%s is still there. Mend that first." % seen.rule.id
    return None


def steps(case):
    # type: (Case) -> list[dict[str, Any]]
    """Each step has its cause's `id`, its `host`, `what` it does, and a `refusal` or None."""
    found = {}  # type: dict[tuple[str, str], dict[str, Any]]
    for seen in case.observations:
        host = case.by_name.get(seen.host)
        if not host or seen.rule.detail not in REPAIRS.get(seen.rule.id, ()) or seen.over:
            continue
        step = {"id": seen.rule.id, "host": host.name, "refusal": None}  # type: dict[str, Any]
        unit = host.fact("service", "name")
        if seen.rule.id == HOSTNAME:
            name = seen.values["awaited"]
            step.update(what="set the hostname to " + name, name=name, refusal=_why_not_rename(case, host, seen))
            step["restart"] = unit if host.fact("service", "active_state") in ("active", "activating") else None
        elif seen.rule.id == START_LIMIT:
            step.update(
                what="clear the start limit, and start " + unit, unit=unit, refusal=_why_not_restart(case, host)
            )
        else:
            step["what"] = "approve the certificate requests that are provably this host's"
        found.setdefault((seen.rule.id, host.name), step)
    return [found[key] for key in sorted(found)]


def identities(case):
    # type: (Case) -> list[dict[str, Any]]
    """What is known of each host that was reached, to hold its certificate requests against."""
    known = []
    for host in case.nodes:
        if host.node_name and host.fact("certificates") and host.fact("names"):
            own = host.facts["names"]
            names = [host.node_name, own["raw_hostname"], own["fqdn"]]
            client = host.fact("certificates", "client") or {}
            known.append({
                "host": host.name,
                "node": host.node_name,
                "names": sorted({name.lower() for name in names if name}),
                "addresses": host.fact("network", "addresses") or [],
                "keys": host.fact("certificates", "keys"),
                "client": {key: client.get(key) for key in ("common_name", "key", "sha256")},
            })  # fmt: skip
    return known
