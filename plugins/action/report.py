"""Judges the collected evidence, once for the whole play."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..plugin_utils.checks.case import PREFLIGHT
from ..plugin_utils.controller import collector, reporting
from ..plugin_utils.controller.repair import steps
from ..plugin_utils.controller.step import Step, inert
from ..plugin_utils.report import document, terminal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..plugin_utils.controller.setup import Setup

STATS_KEY = "nodedoctor"


def _inert_copy(value):
    # type: (Any) -> Any
    if isinstance(value, dict):
        return {key: _inert_copy(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_inert_copy(item) for item in value]
    return inert(value) if hasattr(value, "splitlines") else value


class ActionModule(Step):
    _requires_connection = False

    def step(self, setup, task_vars):
        # type: (Setup, dict[str, Any]) -> dict[str, Any]
        phase = self.arguments["phase"]
        wants_stats = setup.variables.switch("nodedoctor_set_stats", False)
        case, evidence = reporting.judge_collected(setup, phase)
        collector.forget_hosts()
        report = document.build(case)
        unfinished = self.arguments.get("repairs") and steps.add_outcomes(report, case)
        folder = reporting.publish(setup.report_folder, report, evidence)
        result = {"cause": report["cause"], "report_dir": folder}  # type: dict[str, Any]
        if wants_stats:
            brief = {key: value for key, value in report.items() if key not in ("hosts", "timeline")}
            # openshift-ansible's installer_checkpoint takes each such key for one of its phases, and breaks on one
            # without these fields. It prints nothing for a phase with no title.
            brief.update(status="Complete", start="")
            result["ansible_stats"] = {"data": {STATS_KEY: _inert_copy(brief)}, "per_host": False, "aggregate": False}
        errors = [finding["id"] for finding in report["findings"] if finding["severity"] == "error"]
        if errors and phase == PREFLIGHT:
            message = "Pre-flight found %s: %s. See above." % (terminal.count(len(errors), "error"), ", ".join(errors))
            result.update(failed=True, msg=message)
        elif unfinished:
            result.update(failed=True, msg="Not everything that was asked for is mended. See above.")
        return result
