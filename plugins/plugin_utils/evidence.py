"""The saved form of what was collected. docs/reports.md describes it."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json

from ..module_utils.text import as_text
from .errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
KIND = "nodedoctor-evidence"


def new(run, hosts):
    # type: (dict[str, Any], dict[str, dict[str, Any]]) -> dict[str, Any]
    return {"kind": KIND, "format": FORMAT, "run": run, "hosts": hosts}


def dumps(evidence):
    # type: (dict[str, Any]) -> str
    """Write `kind` first, so that a reader knows the file by its start, and then one host a line."""
    hosts = ",\n".join(
        "%s: %s" % (json.dumps(name), json.dumps(entry, sort_keys=True))
        for name, entry in sorted(evidence["hosts"].items())
    )
    run = json.dumps(evidence["run"], sort_keys=True)
    return '{"kind": "%s", "format": %d,\n"run": %s,\n"hosts": {\n%s\n}}\n' % (KIND, FORMAT, run, hosts)


def loads(name, text):
    # type: (str, str) -> dict[str, Any]
    try:
        evidence = json.loads(text)  # type: dict[str, Any]
    except (ValueError, RuntimeError) as error:
        raise InputError("%s: this evidence is damaged or cut short: %s" % (name, as_text(error)))
    if not isinstance(evidence, dict) or evidence.get("kind") != KIND:
        raise InputError("%s: this is not nodedoctor's evidence" % name)
    if evidence.get("format") != FORMAT:
        raise InputError("%s: evidence of format %s needs a newer nodedoctor" % (name, evidence.get("format")))
    hosts = evidence.get("hosts")
    if not (isinstance(evidence.get("run"), dict) and isinstance(hosts, dict)) or not all(
        isinstance(entry, dict) for entry in hosts.values()
    ):
        raise InputError("%s: this evidence lacks its `run` or its `hosts`" % name)
    return evidence


def merge(parts):
    # type: (list[dict[str, Any]]) -> dict[str, Any]
    """Join slices of one cluster. Of two entries for a host, the later one counts."""
    parts = sorted(parts, key=lambda part: float(part["run"].get("collected_at", 0)))
    installers = sorted({part["run"].get("installer") or "" for part in parts})
    if len(installers) > 1:
        raise InputError("evidence from different installers (%s) cannot be judged together" % ", ".join(installers))
    run, hosts = {}, {}  # type: dict[str, Any], dict[str, dict[str, Any]]
    logins, rules = {}, {}  # type: dict[str, Any], dict[str, Any]
    for part in parts:
        run.update((key, value) for key, value in part["run"].items() if value is not None)
        logins.update(part["run"].get("logins", {}))
        rules.update((one["path"], one) for one in part["run"].get("rules", []))
        hosts.update(part["hosts"])
    return new(dict(run, logins=logins, rules=[rules[path] for path in sorted(rules)]), hosts)
