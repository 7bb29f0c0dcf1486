"""What the judge works on: the evidence, seen host by host, and what has been observed in it so far."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from .catalogue import SYMPTOM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .catalogue import Catalogue, Rule
    from .installers.base import Installer

PREFLIGHT, DIAGNOSE = "preflight", "diagnose"


class Host:
    def __init__(self, name, entry):
        # type: (str, dict[str, Any]) -> None
        self.name = name
        self.entry = entry
        self.roles = entry.get("roles", [])  # type: list[str]
        self.variables = entry.get("variables", {})  # type: dict[str, Any]
        self.facts = entry.get("facts") or {}  # type: dict[str, Any]
        self.is_master = "master" in self.roles
        self.is_node = "node" in self.roles
        self.node_name = None  # type: str | None
        self.awaited_name = None  # type: str | None
        self.is_well = False

    def fact(self, *path):
        # type: (*str) -> Any
        """Return a nested fact, or None when any part of the path is missing."""
        value = self.facts  # type: Any
        for key in path:
            value = (value or {}).get(key)
        return value

    @property
    def pod_logs(self):
        # type: () -> dict[str, list[str]]
        """On a host with no static pods, any such logs are left from an earlier cluster."""
        return {} if self.fact("manifests") == [] else self.fact("container_logs") or {}

    @property
    def is_running(self):
        # type: () -> bool
        return bool(self.fact("service", "active_state") == "active")

    @property
    def has_started(self):
        # type: () -> bool
        """Whether an install has got as far as starting this node."""
        journal = self.fact("journals", self.fact("service", "name") or "")
        return bool(self.fact("service", "ever_started") or journal) and not self.awaits_config

    @property
    def awaits_config(self):
        # type: () -> bool
        """kubeadm's packages start a kubelet, which restarts until `init` or `join` gives it a config."""
        kubelet = self.fact("kubelet")
        if not kubelet or kubelet["has_kubeconfig"] or kubelet["has_bootstrap_kubeconfig"]:
            return False
        return self.fact("service", "name") == "kubelet" and all(text is None for text in kubelet["configs"].values())


class Observation:
    """One cause, seen on one host. Findings are made by grouping these."""

    def __init__(self, rule, host, evidence, values):
        # type: (Rule, str, list[dict[str, Any]], dict[str, Any]) -> None
        self.rule = rule
        self.host = host
        self.evidence = evidence
        self.values = values
        self.severity = rule.severity
        self.confidence = rule.confidence
        self.check = "logs"
        self.rows = []  # type: list[list[str]]
        self.names = {}  # type: dict[str, str]
        self.affected = []  # type: list[str]
        self.predicted = False  # foreseen from the host's set-up, and not seen to happen
        self.over = False
        self.pod = ""
        self.program = ""
        self.count = 1
        self.age = 0

    @property
    def is_error(self):
        # type: () -> bool
        return self.severity == "error" and self.confidence != "possible"


class Line:
    """A symptom, or noise, on one host."""

    def __init__(self, rule, host, count, quote):
        # type: (Rule, str, int, dict[str, Any]) -> None
        self.rule = rule
        self.host = host
        self.count = count
        self.quote = quote


def fact(source, text, line=None):
    # type: (str, str, int | None) -> dict[str, Any]
    return {"source": source, "line": line, "text": text}


class Case:
    def __init__(self, evidence, catalogue, installer):
        # type: (dict[str, Any], Catalogue, Installer | None) -> None
        self.catalogue = catalogue
        self.run = evidence["run"]  # type: dict[str, Any]
        self.phase = self.run.get("phase", DIAGNOSE)  # type: str
        self.version = self.run.get("installer_version")  # type: str | None
        self._installer = installer
        self.hosts = [Host(name, entry) for name, entry in sorted(evidence["hosts"].items())]
        self.by_name = {host.name: host for host in self.hosts}
        self.nodes = [host for host in self.hosts if host.is_node and host.facts]
        self.masters = [host for host in self.hosts if host.is_master]
        self.first_master = self.by_name.get((self.run.get("masters") or [""])[0])
        answering = [host for host in self.masters if host.fact("cluster", "answers")]
        self.api_host = answering[0] if answering else None
        self.cluster = answering[0].facts["cluster"] if answering else {}  # type: dict[str, Any]
        self.registered = {node["name"]: node for node in self.cluster.get("nodes", [])}
        self.mirror_pods = {pod["name"]: pod for pod in self.cluster.get("pods", [])}

        self.current_check = "logs"
        self.checks = []  # type: list[str]
        self.consequences = []  # type: list[tuple[Observation, str]]
        self.observations = []  # type: list[Observation]
        self.unchecked = []  # type: list[tuple[str, str, str]]
        self.lines = []  # type: list[Line]
        self.failures = {}  # type: dict[str, list[dict[str, Any]]]
        self.notes = []  # type: list[str]
        self.timeline = {}  # type: dict[str, list[dict[str, str]]]
        self.running_now = set()  # type: set[str]
        self.crash_looping = set()  # type: set[str]
        self.timed_out_ago = {}  # type: dict[str, float]
        self.pulling = set()  # type: set[str]
        self.uses_cloud = False
        self.resume = None  # type: str | None

    @property
    def installer(self):
        # type: () -> Installer
        if not self._installer:
            raise ValueError("only evidence from hosts has an installer")
        return self._installer

    def observe(self, cause, detail, host, evidence, **values):
        # type: (str, str, str, list[dict[str, Any]], **Any) -> Observation
        seen = Observation(self.catalogue.detail(cause, detail), host, evidence, values)
        seen.check = self.current_check
        self.observations.append(seen)
        return seen

    def predict(self, cause, detail, host, evidence, **values):
        # type: (str, str, str, list[dict[str, Any]], **Any) -> Observation
        seen = self.observe(cause, detail, host, evidence, **values)
        seen.predicted = True
        return seen

    def skip(self, host, why):
        # type: (str, str) -> None
        self.unchecked.append((self.current_check, host, why))

    def having(self, hosts, *names):
        # type: (list[Host], *str) -> list[Host]
        """Return the hosts that have these facts. The others are listed as unchecked, and never pass."""
        ready = []
        for host in hosts:
            missing = [name for name in names if host.fact(name) is None]
            if host.facts and missing:
                notes = {note["check"]: note["why"] for note in host.fact("unchecked") or []}
                why = notes.get(missing[0]) or notes.get("service") or notes.get("kubelet")
                self.skip(host.name, why or "no facts about %s were collected" % missing[0])
            elif host.facts:
                ready.append(host)
        return ready

    def note_line(self, rule, host, count, quote):
        # type: (Rule, str, int, dict[str, Any]) -> None
        self.lines.append(Line(rule, host, count, quote))
        if rule.kind == SYMPTOM:
            self.note_failure(host, quote)

    def shows(self, *symptoms):
        # type: (*str) -> bool
        return any(line.rule.id in symptoms for line in self.lines)

    def note_failure(self, host, proof):
        # type: (str, dict[str, Any]) -> None
        self.failures.setdefault(host, []).append(proof)
