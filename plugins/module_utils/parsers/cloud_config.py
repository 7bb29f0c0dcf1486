"""What the kubelet's cloud provider will make of a config. The summary holds no secret."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import hashlib
import hmac
import json
import re

from ..redaction import redact
from . import yaml_keys
from .gcfg import GcfgError, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .gcfg import Entry

_VCENTER = "user password port datacenters soap-roundtrip-count"
# These providers refuse to start on a key that they do not know.
KNOWN_KEYS = {
    "openstack": {
        "global": "auth-url username user-id password api-key tenant-id tenant-name trust-id domain-id domain-name "
        "region ca-file secret-name secret-namespace kubeconfig-path",
        "loadbalancer": "lb-version use-octavia subnet-id floating-network-id lb-method lb-provider create-monitor "
        "monitor-delay monitor-timeout monitor-max-retries manage-security-groups nodesecuritygroupids",
        "blockstorage": "bs-version trust-device-path ignore-volume-az node-volume-attach-limit",
        "route": "router-id",
        "metadata": "search-order request-timeout",
    },
    "aws": {
        "global": "zone vpc subnetid routetableid rolearn kubernetesclustertag kubernetesclusterid "
        "disablesecuritygroupingress elbsecuritygroup disablestrictzonecheck",
        "serviceoverride": "service region url signingregion signingmethod signingname",
    },
    "vsphere": {
        "global": _VCENTER + " server insecure-flag datacenter datastore working-dir vm-uuid vm-name secret-name "
        "secret-namespace ca-file thumbprint",
        "virtualcenter": _VCENTER + " thumbprint",
        "network": "public-network",
        "disk": "scsicontrollertype",
        "workspace": "server datacenter folder default-datastore resourcepool-path",
        "labels": "zone region",
    },
}
_SWITCHES = (
    "use-octavia create-monitor manage-security-groups trust-device-path ignore-volume-az insecure-flag multizone"
)
_TRUE, _FALSE = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_SECRET_KEYS = ("password", "api-key", "token-body")
_LOGIN_KEYS = "auth-url username user-id password domain-id domain-name"


def _problem(line, message, fix, fatal=True):
    # type: (int | None, str, str, bool) -> dict[str, Any]
    return {"line": line, "message": message, "fix": fix, "fatal": fatal}


def _entry_problems(provider, entry):
    # type: (str, Entry) -> list[dict[str, Any]]
    known = KNOWN_KEYS.get(provider)
    if known and entry.section not in known:
        return [] if entry.key else [_problem(entry.line, "[%s] is an unknown section" % entry.section, "Remove it")]
    if not entry.key:
        return []
    if known and entry.key not in known[entry.section].split():
        # A lone word may be the rest of a password that wrapped.
        name = "`%s`" % entry.key if entry.value else "the word there"
        return [_problem(entry.line, "%s is not a key of [%s]" % (name, entry.section), "Remove or correct it")]
    if entry.cut_off:
        message = "the value of `%s` is cut short at an unquoted # or ;, which starts a comment" % entry.key
        return [_problem(entry.line, message, "Put the value in double quotes")]
    if entry.key in _SWITCHES.split() and (entry.value or "true").lower() not in _TRUE + _FALSE:
        return [_problem(entry.line, "`%s` is neither true nor false" % entry.key, "Write true or false")]
    if entry.value and len(entry.value) > 1 and entry.value[0] == entry.value[-1] == "'":
        message = "the single quotes around the value of `%s` are read as part of it" % entry.key
        return [_problem(entry.line, message, "Use double quotes", fatal=entry.key not in _SECRET_KEYS)]
    if entry.value and 0xA0 in (ord(entry.value[0]), ord(entry.value[-1])):
        message = "a no-break space beside the value of `%s` is read as part of it" % entry.key
        return [_problem(entry.line, message, "Type that line again")]
    return []


def _openstack_problems(settings):
    # type: (dict[str, str]) -> list[dict[str, Any]]
    if settings.get("secret-name"):
        return []
    needed = [("auth-url",), ("username", "user-id"), ("password", "api-key")]
    if (settings.get("create-monitor") or "").lower() in _TRUE:
        needed += [("monitor-delay",), ("monitor-timeout",), ("monitor-max-retries",)]
    problems = [
        _problem(None, "`%s` is not set" % keys[0], "Set it") for keys in needed if not any(map(settings.get, keys))
    ]
    domains = [key for key in ("domain-id", "domain-name") if settings.get(key)]
    if re.search(r"/v3/?$", settings.get("auth-url", "")) and settings.get("username") and len(domains) != 1:
        problems.append(_problem(None, "Keystone v3 needs exactly one of `domain-id` and `domain-name`", "Set one"))
    return problems


def settings_of(text, environment=None):
    # type: (str, dict[str, str] | None) -> dict[str, str]
    """Return an OpenStack config's values, over the defaults that the unit's OS_* variables give."""
    settings = {
        name[3:].lower().replace("_", "-").replace("project", "tenant").replace("region-name", "region"): value
        for name, value in (environment or {}).items()
        if name.startswith("OS_")
    }
    settings.update((entry.key, "true" if entry.value is None else entry.value) for entry in parse(text) if entry.key)
    return settings


def secrets_in(text):
    # type: (str) -> list[str]
    """Find secrets by their key alone, so that a file that does not parse still gives them up."""
    pattern = r"(?im)^[ \t\"]*[\w-]{0,40}(?:password|secret|api-key|token-body)\"?[ \t]*[=:][ \t]*(\S.*)"
    whole = [value.strip().rstrip(",").strip("\"'") for value in re.findall(pattern, text)]
    return whole + [re.split(r"[#;]", value)[0].strip() for value in whole]


def _azure_problems(text):
    # type: (str) -> list[dict[str, Any]]
    if text.lstrip().startswith("["):
        return [_problem(1, "Azure's config is YAML or JSON, not INI", "Rewrite it")]
    missing = [key for key in ("subscriptionId", "resourceGroup") if not yaml_keys.value(text, key)]
    return [_problem(None, "`%s` is not set" % key, "Set it", fatal=False) for key in missing]


def _fingerprint(values, salt):
    # type: (list[str | None], str) -> str
    return hmac.new(salt.encode("utf-8"), json.dumps(values).encode("utf-8"), hashlib.sha256).hexdigest()[:24]


def summarize(provider, text, source, salt="", environment=None):
    # type: (str, str, str, str, dict[str, str] | None) -> Any
    """With a salt, add fingerprints that tell which hosts share a login without showing it."""
    summary = {"source": source, "problems": []}  # type: Any
    if provider == "azure":
        return dict(summary, problems=_azure_problems(text))
    try:
        entries = parse(text)
    except GcfgError as error:
        return dict(summary, problems=[_problem(error.line, error.args[0], "Correct that line")])
    for entry in entries:
        summary["problems"] += _entry_problems(provider, entry)
    if provider == "openstack":
        settings = settings_of(text, environment)
        summary["problems"] += _openstack_problems(settings)
        summary.update((key.replace("-", "_"), redact(settings.get(key, ""))) for key in ("auth-url", "region"))
        summary["search_order"] = settings.get("search-order")
        if salt and not any(problem["fatal"] for problem in summary["problems"]) and settings.get("password"):
            summary["credential"] = _fingerprint([settings.get(key) for key in _LOGIN_KEYS.split()], salt)
            summary["scope"] = settings.get("tenant-id") or settings.get("tenant-name")
    return summary
