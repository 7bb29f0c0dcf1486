"""One look at one host: the call of node_facts, turned into that host's entry in the evidence."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re
import time

from ansible.errors import AnsibleConnectionFailure, AnsibleError

from ...module_utils.collection import BULK
from ...module_utils.redaction import Redactor
from ...module_utils.text import as_text, last_line
from ..checks.case import DIAGNOSE
from .internals import Overdue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .internals import Action
    from .setup import Setup

NODE_FACTS = "nodedoctor.cluster.node_facts"


class NoAnswer(Exception):
    def __init__(self, kind, why):
        # type: (str, str) -> None
        super(NoAnswer, self).__init__(why)
        self.kind = kind
        self.why = why


def seconds_for_a_call(timeout):
    # type: (int) -> int
    """The module's rounds take four timeouts at worst. The rest is for ssh and Python to start."""
    return 4 * timeout + 30


def _why_it_failed(result):
    # type: (dict[str, Any]) -> str
    detail = [last_line(as_text(result.get(key) or "")) for key in ("module_stderr", "module_stdout")]
    detail = [line for line in detail if line and not line.startswith("Shared connection")]
    message = as_text(result.get("msg") or "the module failed")
    return ": ".join([message.partition("\n")[0]] + detail[:1])


class Probe:
    def __init__(self, action, task_vars, setup):
        # type: (Action, dict[str, Any], Setup) -> None
        self._action = action
        self._task_vars = task_vars
        self.setup = setup
        self.redactor = Redactor(setup.variables.secrets())

    def know_secrets(self, secrets):
        # type: (list[str]) -> None
        self.redactor = Redactor(self.setup.variables.secrets() + secrets)

    def _if_full(self, why):
        # type: (str) -> str
        """Ansible blames permissions, or the connection, when it cannot put a module on a full disk."""
        if not re.search(r"(?i)temporary directory|transfer file|No space", why):
            return why
        try:
            listing = self._action.shell_output("LC_ALL=C df -Pk ~ /tmp /var/tmp", self.setup.timeout)
        except (AnsibleError, Overdue):
            return why
        full = re.search(r"\s[0-9]{1,3}\s+(?:99|100)%\s+(\S+)", listing)
        return "No space left on device: %s is full" % full.group(1) if full else why

    def call(self, module, arguments, seconds=None):
        # type: (str, dict[str, Any], int | None) -> dict[str, Any]
        given = {key: value for key, value in arguments.items() if value is not None}
        try:
            result = self._action.call(
                module, given, self._task_vars, seconds or seconds_for_a_call(self.setup.timeout)
            )
        except Overdue as error:
            raise NoAnswer("connection", as_text(error))
        except AnsibleError as error:
            kind, why = "connection" if isinstance(error, AnsibleConnectionFailure) else "module", as_text(error)
        else:
            if not result.get("failed") and not result.get("unreachable"):
                return result
            kind, why = "module", _why_it_failed(result)
        raise NoAnswer(kind, self.redactor.text(" ".join(self._if_full(why).split()))[:600])

    def facts(self, values, subsets, lookup_names=(), salt=None):
        # type: (dict[str, Any], list[str], Any, str | None) -> dict[str, Any]
        setup, installer = self.setup, self.setup.installer
        arguments = {
            "installer": installer.layout.name,
            "installer_version": setup.checkout().get("version") or None,
            "role": "master" if "master" in setup.roles else "node",
            "gather_subset": subsets,
            "variables": {name: values[name] for name in installer.host_variables if name in values},
            "ports": sorted(installer.ports(setup.roles, values, {})),
            "lookup_names": sorted(set(lookup_names).union(installer.configured_api_names(values))),
            "metadata_url": setup.variables.text("nodedoctor_metadata_url"),
            "timeout": setup.timeout,
            "salt": salt,
            "evidence": True,
        }
        arguments.update(installer.module_options(values))
        facts = self.call(NODE_FACTS, arguments)["evidence"]  # type: dict[str, Any]
        for key in ("journals", "container_logs") if self.redactor.knows_any else ():
            for name, lines in (facts.get(key) or {}).items():
                facts[key][name] = [self.redactor.text(line) for line in lines]
        return facts

    def entry(self, phase, lookup_names=(), salt=None, without=()):
        # type: (str, Any, str | None, tuple[str, ...]) -> dict[str, Any]
        setup, installer = self.setup, self.setup.installer
        values = installer.read_variables(setup.variables)
        entry = {
            "roles": setup.roles,
            "variables": values,
            "can_block": phase == DIAGNOSE or installer.can_block(setup.group_names, setup.groups),
            "is_new": installer.is_new(setup.group_names),
            "unreadable_names": [name for name in setup.variables.unreadable if name in installer.host_variables],
        }  # type: dict[str, Any]
        subsets = ["all"] + (BULK if phase == DIAGNOSE else []) + ["!" + name for name in without]
        asked = time.time()
        try:
            entry["facts"] = self.facts(values, subsets, lookup_names, salt)
        except NoAnswer as error:
            entry["problem"] = {"kind": error.kind, "why": error.why}
        entry["asked_between"] = [asked, time.time()]
        return entry
