"""The roles' collection: masters first, so that every other host can look up their real names in its one call."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import binascii
import os

from ...module_utils.host.resolver import is_address
from ...module_utils.parsers import cloud_config
from ..checks.case import Host
from ..checks.cloud import config_in_force
from .probe import NoAnswer, Probe
from .setup import SHARED
from .spool import Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .internals import Action
    from .setup import Setup

HOSTS, MASTER_NAMES, LOGINS = "hosts", "master-names", "logins"
OPENSTACK_LOGIN = "nodedoctor.cluster.openstack_login"


def _salt():
    # type: () -> str
    """Credentials are told apart by a keyed hash. The key lasts one run, so a saved hash gives nothing away."""
    spool = Spool("run")
    spool.claim("salt", binascii.hexlify(os.urandom(16)).decode("ascii"))
    return str(spool.get("salt"))


class Collector:
    def __init__(self, action, task_vars, setup, phase):
        # type: (Action, dict[str, Any], Setup, str) -> None
        self._probe = Probe(action, task_vars, setup)
        self._setup = setup
        self._phase = phase

    def _master_names(self):
        # type: () -> list[str]
        """A master that has not answered yet is guessed to have its inventory name."""
        if not self._setup.installer.needs_real_dns:
            return []
        known = Spool(MASTER_NAMES).everything()
        names = [name for master in self._setup.masters for name in known.get(master, [master.lower()])]
        return [name for name in names if not is_address(name)]

    def _log_in(self, entry, planned):
        # type: (dict[str, Any], dict[str, Any]) -> None
        """Keystone locks accounts, so of the hosts that share a credential only the first to get here tries it."""
        config = config_in_force(self._phase, entry) or {}
        logins = Spool(LOGINS)
        if not config.get("credential") or not logins.claim(config["credential"], None):
            return
        if config is entry.get("planned_cloud", {}).get("config"):
            arguments = {"config_text": planned["text"], "ca_text": planned.get("ca")}
        else:
            arguments = {
                "config_path": config["source"],
                "unit": entry["facts"]["service"] and entry["facts"]["service"]["name"],
            }
        try:
            answer = self._probe.call(OPENSTACK_LOGIN, dict(arguments, timeout=self._setup.timeout))["login"]
        except NoAnswer as error:
            entry["facts"]["unchecked"].append({"check": "cloud login", "why": error.why})
        else:
            logins.put(config["credential"], dict(answer, host=self._setup.host, scope=config["scope"]))

    def collect(self):
        # type: () -> None
        setup = self._setup
        wants_login = setup.variables.switch("nodedoctor_cloud_login", True)
        planned = setup.installer.planned_cloud_config(setup.variables) if "node" in setup.roles else None
        if planned and "text" in planned:
            self._probe.know_secrets(cloud_config.secrets_in(planned["text"]))
        salt = _salt() if wants_login else None
        entry = self._probe.entry(self._phase, self._master_names(), salt)
        if planned:
            kept = {key: value for key, value in planned.items() if key not in ("text", "ca")}
            if "text" in planned:
                kept["config"] = cloud_config.summarize(
                    planned["provider"], planned["text"], planned["source"], salt or ""
                )
            entry["planned_cloud"] = kept
        if "facts" in entry and "node" in setup.roles:
            self._log_in(entry, planned or {})
        if "master" in setup.roles:
            Spool(MASTER_NAMES).put(setup.host, setup.installer.names_to_resolve(Host(setup.host, entry)))
        Spool(HOSTS).put(setup.host, entry)

    def complete(self):
        # type: () -> None
        """Give a master a second call, only if it guessed another master's name wrongly."""
        entry = Spool(HOSTS).get(self._setup.host)
        dns = Host(self._setup.host, entry or {}).fact("dns")
        missing = [name for name in self._master_names() if dns and name not in dns["lookups"]]
        if missing:
            try:
                more = self._probe.facts(entry["variables"], ["dns"], missing)
            except NoAnswer:
                return  # the judge lists those names as unchecked
            dns["lookups"].update((more["dns"] or {}).get("lookups", {}))
            Spool(HOSTS).put(self._setup.host, entry)


def collected():
    # type: () -> tuple[dict[str, Any], dict[str, Any]]
    """Return each host's entry, and each login's answer."""
    return Spool(HOSTS).everything(), {key: one for key, one in Spool(LOGINS).everything().items() if one}


def forget_hosts():
    # type: () -> None
    """Logins are remembered: a run that collects twice still tries a credential once."""
    Spool(HOSTS).clear()
    Spool(MASTER_NAMES).clear()
    Spool(SHARED).clear()
