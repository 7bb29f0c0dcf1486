"""Gives the verdict for a host that failed with no known cause: its own words, the next step, and the suspects."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..catalogue.rules import GENERAL, SYMPTOM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.case import Case
    from ..checks.casebook import Account, Line
    from ..logs.quoting import Quote

MAX_SUSPECTS = 4
MAX_QUOTES = 8
LAST_SIGNS = 3


class Unexplained:
    """What the logs show of each host. A line that names no host may be about any."""

    def __init__(self, case, hosts):
        # type: (Case, set[str]) -> None
        self._case = case
        self._relations = case.catalogue.relations
        self._hosts = sorted(hosts, key=lambda host: (host not in case.accounts, host))
        self._node_units = {unit for profile in case.catalogue.profiles.values() for unit in profile.node_units}
        self._suspected = {seen.rule.id for seen in case.observations if seen.confidence == "possible"}
        self._lines = {}  # type: dict[str, list[Line]]
        for line in case.lines:
            if line.rule.kind == SYMPTOM:
                self._lines.setdefault(line.host, []).append(line)
        self._marked = {name: {host for _, host, _ in seen} for name, seen in case.marks_seen.items()}

    def _lines_of(self, host):
        # type: (str) -> list[Line]
        return self._lines.get(host, []) + (self._lines.get("", []) if host else [])

    def _accounts_of(self, host):
        # type: (str) -> list[Account]
        return self._case.accounts.get(host, []) + (self._case.accounts.get("", []) if host else [])

    def _is_marked(self, host, name):
        # type: (str, str) -> bool
        return not self._marked.get(name, set()).isdisjoint((host, ""))

    def _telling(self, host):
        # type: (str) -> list[Line]
        return [line for line in self._lines_of(host) if line.rule.id in self._relations.telling_symptoms]

    def _next_step(self, host):
        # type: (str) -> tuple[str, dict[str, str]]
        accounts = self._accounts_of(host)
        for account in accounts:
            if account.is_final:
                return account.next_step, {"unit": account.unit}
        for sign, step in self._relations.next_steps:
            lines = [line for line in self._lines_of(host) if line.rule.id == sign]
            if lines or self._is_marked(host, sign):
                return step, {name: value for line in lines for name, value in line.values.items() if value}
        return (accounts[0].next_step, {"unit": accounts[0].unit}) if accounts else (GENERAL, {})

    def _evidence(self, host):
        # type: (str) -> list[Quote]
        quotes = [quote for account in self._accounts_of(host) for quote in account.evidence]
        for line in self._telling(host):
            quotes += [] if line.is_in_a_result else line.others + [line.quote]
        if not quotes:
            return self._case.failures[host][-LAST_SIGNS:]
        unique = []  # type: list[Quote]
        for quote in quotes:
            if len(unique) < MAX_QUOTES and not any(quote["text"] in other["text"] for other in unique):
                unique.append(quote)
        return unique

    def _suspects(self, host, step, unit):
        # type: (str, str, str) -> list[str]
        """Words that no rule knows are not those of a known cause, and a task's own fault is not the node's."""
        accounts, relations = self._accounts_of(host), self._relations
        suspects = [cause for line in self._lines_of(host) for cause in line.rule.suspects]
        if any(account.has_reason for account in accounts):
            suspects = []
        elif not suspects and not self._telling(host) and not (self._suspected or self._case.uses_cloud):
            is_a_task = accounts and step == accounts[0].next_step and not self._case.hosts
            suspects = [] if is_a_task or (unit and unit not in self._node_units) else relations.usual_suspects
        acquitted = [causes for mark, causes in relations.acquitted_by.items() if self._is_marked(host, mark)]
        suspects = (relations.cloud_suspects if self._case.uses_cloud else []) + suspects
        return [cause for cause in suspects if not any(cause in causes for causes in acquitted)]

    def admit(self):
        # type: () -> None
        case, named = self._case, self._suspected
        added = set()  # type: set[str]
        for host in self._hosts:
            step, values = self._next_step(host)
            seen = case.observe(self._relations.verdict, step, host, self._evidence(host))
            seen.values.update({name: value for name, value in values.items() if value})
            for account in self._accounts_of(host)[:1]:
                seen.values["story"] = account.story
            suspects = self._suspects(host, step, values.get("unit", ""))
            for cause in sorted(set(suspects) - named, key=suspects.index):
                if cause in added or len(named | added) < MAX_SUSPECTS:
                    added.add(cause)
                    case.observe(cause, GENERAL, host, case.failures[host][-1:]).confidence = "possible"
