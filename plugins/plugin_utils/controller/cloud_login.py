"""The controller's part of the cloud checks: the config that the inventory plans, and one login a credential."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import binascii
import os

from ...module_utils.parsers import cloud_config
from ..checks.cloud import config_in_force
from .probe import NoAnswer
from .spool import Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...module_utils.model.cloud import Login
    from .probe import Probe

LOGINS = "logins"
OPENSTACK_LOGIN = "nodedoctor.cluster.openstack_login"


def _salt():
    # type: () -> str
    """Credentials are told apart by a keyed hash. The key lasts one run, so a saved hash gives nothing away."""
    spool = Spool("run")
    spool.claim("salt", binascii.hexlify(os.urandom(16)).decode("ascii"))
    return str(spool.get("salt"))


class CloudLogin:
    """Make it before the host is asked for its facts: it tells the probe the planned config's secrets."""

    def __init__(self, probe, phase):
        # type: (Probe, str) -> None
        self._probe = probe
        self._phase = phase
        setup = self._setup = probe.setup
        self.salt = _salt() if setup.variables.switch("nodedoctor_cloud_login", True) else None
        self._plan = (setup.installer.planned_cloud_config(setup.variables) if "node" in setup.roles else None) or {}
        if "text" in self._plan:
            probe.know_secrets(cloud_config.secrets_in(self._plan["text"]))

    def complete(self, entry):
        # type: (Any) -> None
        """Add the planned config to a host's entry, and try the login that is in force there."""
        plan = self._plan
        if plan:
            entry["planned_cloud"] = {key: value for key, value in plan.items() if key not in ("text", "ca")}
        if "text" in plan:
            summary = cloud_config.summarize(plan["provider"], plan["text"], plan["source"], self.salt or "")
            entry["planned_cloud"]["config"] = summary
        if "facts" in entry and "node" in self._setup.roles:
            self._log_in(entry)

    def _log_in(self, entry):
        # type: (Any) -> None
        """Keystone locks accounts, so of the hosts that share a credential only the first to get here tries it."""
        config = config_in_force(self._phase, entry) or {}
        if not config.get("credential") or not Spool(LOGINS).claim(config["credential"], None):
            return
        if config is entry.get("planned_cloud", {}).get("config"):
            arguments = {"config_text": self._plan["text"], "ca_text": self._plan.get("ca")}
        else:
            arguments = {"config_path": config["source"], "unit": (entry["facts"]["service"] or {}).get("name")}
        try:
            answer = self._probe.call(OPENSTACK_LOGIN, dict(arguments, timeout=self._setup.timeout))["login"]
        except NoAnswer as error:
            entry["facts"]["unchecked"].append({"check": "cloud login", "why": error.why})
        else:
            Spool(LOGINS).put(config["credential"], dict(answer, host=self._setup.host, scope=config["scope"]))


def logins():
    # type: () -> dict[str, Login]
    """Return each credential's answer. They outlast the hosts' entries: a run that collects twice logs in once."""
    return {credential: answer for credential, answer in Spool(LOGINS).everything().items() if answer}
