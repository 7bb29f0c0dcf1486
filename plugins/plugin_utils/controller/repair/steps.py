"""Carries the plan out through modules, and records what came of each step."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...checks.case import DIAGNOSE
from .. import reporting
from ..probe import NoAnswer, Probe, seconds_for_a_call
from ..spool import Spool
from . import plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...checks.case import Case
    from ..internals import Action
    from ..setup import Setup

PLAN, OUTCOMES = "repair-plan", "repair-outcomes"
DEFAULT_WAIT = 120
DONE, REFUSED, FAILED, LEFT = "done", "refused", "failed", "left pending"


def _record(step, outcome, what):
    # type: (dict[str, Any], str, str) -> None
    item = {"id": step["id"], "hosts": [step["host"]], "outcome": outcome, "what": what}
    Spool(OUTCOMES).put("%s %s %s" % (step["id"], step["host"], what), item)


class Repairs:
    def __init__(self, action, task_vars, setup):
        # type: (Action, dict[str, Any], Setup) -> None
        self._action = action
        self._setup = setup
        self._probe = Probe(action, task_vars, setup)
        self._wait = setup.variables.number("nodedoctor_repair_wait", DEFAULT_WAIT)
        self._done = "would be done" if action.check_mode else DONE

    def plan(self):
        # type: () -> dict[str, Any]
        allowed = self._setup.variables.words("nodedoctor_repair")
        plan.check_ids(allowed)
        case = reporting.judge_collected(self._setup, DIAGNOSE)[0]
        by_host = {}  # type: dict[str, list[dict[str, Any]]]
        for step in plan.steps(case):
            if step["refusal"]:
                _record(step, REFUSED if step["id"] in allowed else "not possible", "%(id)s: %(refusal)s" % step)
            elif step["id"] not in allowed:
                _record(step, "possible", "%(what)s, with -e nodedoctor_repair=%(id)s" % step)
            else:
                by_host.setdefault(step["host"], []).append(step)
        for host, steps in by_host.items():
            Spool(PLAN).put(host, steps)
        pending = any(seen.rule.id == plan.CSR and not seen.over for seen in case.observations)
        if plan.CSR in allowed and pending and case.api_host:
            Spool(PLAN, "requests").put(case.api_host.name, plan.identities(case))
        elif plan.CSR in allowed and pending:
            _record(
                {"id": plan.CSR, "host": self._setup.host},
                REFUSED,
                "nothing was approved: that takes a master whose API answers, in this run (see --limit).",
            )
        return {"acts": bool(by_host) and not self._action.check_mode}

    def _call(self, step, module, arguments):
        # type: (dict[str, Any], str, dict[str, Any]) -> dict[str, Any]
        try:
            seconds = self._wait + seconds_for_a_call(self._setup.timeout)
            return self._probe.call("nodedoctor.cluster." + module, arguments, seconds)
        except NoAnswer as error:
            _record(step, FAILED, "%s: %s" % (step["what"], error.why))
            return {}

    def on_host(self):
        # type: () -> dict[str, Any]
        results = []
        for step in Spool(PLAN).get(self._setup.host) or []:
            if step["id"] == plan.HOSTNAME:
                result = self._call(step, "set_hostname", {"name": step["name"], "restart": step["restart"]})
            elif step["id"] == plan.START_LIMIT:
                result = self._call(step, "revive_unit", {"name": step["unit"], "wait": self._wait})
            else:
                continue
            if result.get("changed"):
                _record(step, self._done, "%s. To undo: %s" % (step["what"], result["undo"]))
                results.append(result)
        return {"changed": bool(results), "diff": [diff for result in results for diff in result.get("diff", [])]}

    def approve(self):
        # type: () -> dict[str, Any]
        identities = Spool(PLAN, "requests").get(self._setup.host)
        if identities is None:
            return {"skipped": True}
        installer = self._setup.installer
        arguments = {"installer": installer.layout.name, "hosts": identities, "requester": installer.bootstrap_user}
        step = {"id": plan.CSR, "host": self._setup.host, "what": "approve certificate requests"}
        result = self._call(step, "approve_csrs", dict(arguments, wait=min(self._wait, 45)))
        for one in result.get("approved", []):
            what = (
                "approve %(name)s, its %(use)s certificate. A certificate cannot be revoked; to undo, delete the node."
                % one
            )
            _record(dict(step, host=one["host"]), self._done, what)
        for one in result.get("left", []):
            _record(step, LEFT, "%(name)s, because %(why)s." % one)
        return {"changed": bool(result.get("changed")), "diff": result.get("diff", [])}


def add_outcomes(report, case):
    # type: (dict[str, Any], Case) -> bool
    """Say what the second judgement shows to be mended. Return whether a repair that was asked for fell short."""
    remaining = {(step["id"], step["host"]) for step in plan.steps(case)}
    unsettled = {seen.host for seen in case.observations if seen.rule.id == "host-unreachable"}
    outcomes = [item for _, item in sorted(Spool(OUTCOMES).everything().items())]
    for item in outcomes:
        if item["outcome"] == DONE:
            is_there = (item["id"], item["hosts"][0]) in remaining or item["hosts"][0] in unsettled
            item["outcome"] = "not mended" if is_there else "mended"
    report["repairs"] = outcomes
    if not outcomes:
        report["notes"].append("There is nothing to repair.")
    Spool(OUTCOMES).clear()
    Spool(PLAN).clear()
    return any(item["outcome"] in ("not mended", REFUSED, FAILED) for item in outcomes)
