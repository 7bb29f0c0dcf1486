"""The callback's side, in Ansible's main process: picks the tasks, notes who failed, and sums up."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import functools

from ....module_utils.text import as_text
from ...installers.registry import ALL
from ...report.terminal import printable
from .. import internals
from ..spool import Spool
from .guard import EVENTS, LOOKS, TROUBLE, output_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MODES = ("retry", "explain")
DEFAULT_WAIT = 600
LINES_KEPT = 2000


def _harmless(method):
    # type: (Callable[..., None]) -> Callable[..., None]
    @functools.wraps(method)
    def wrapper(self, *arguments, **keywords):
        # type: (Listener, *Any, **Any) -> None
        try:
            method(self, *arguments, **keywords)
        except Exception as error:
            self.warn_once(
                as_text(getattr(error, "message", None) or "%s: %s" % (type(error).__name__, as_text(error)))
            )

    return wrapper


class Listener:
    def __init__(self, mode, wait, report_dir):
        # type: (Any, Any, Any) -> None
        self._mode = as_text(mode or "").strip().lower() or MODES[0]
        if self._mode not in MODES:
            internals.warn("nodedoctor: the mode is %s, but takes retry or explain. It will only explain." % self._mode)
            self._mode = "explain"
        wait = as_text("" if wait is None else wait).strip()
        if wait and not wait.isdigit():
            internals.warn(
                "nodedoctor: the wait is %s, but takes whole seconds. It will use %d." % (wait, DEFAULT_WAIT)
            )
        self._wait = int(wait) if wait.isdigit() else DEFAULT_WAIT
        self._folder = as_text(report_dir or "").strip()
        self._obstacle = internals.why_not_interceptable()
        if self._obstacle:
            internals.warn("nodedoctor: %s, so it will only observe, and explain at the end." % self._obstacle)
        self._watched = {}  # type: dict[str, dict[str, Any] | None]
        self._outputs = {}  # type: dict[str, list[str]]
        self._has_warned = False

    def warn_once(self, why):
        # type: (str) -> None
        if not self._has_warned:
            self._has_warned = True
            internals.warn(printable("nodedoctor could not do its part, and left the task's own result: %s" % why))

    def _settings_for(self, task):
        # type: (Any) -> dict[str, Any] | None
        registers, name = internals.registers_of(task), as_text(task.name or "")
        for installer in ALL:
            for watch in installer.watches:
                if watch.matches(task.action, registers, name, task.args):
                    return {
                        "id": internals.identity_of(task),
                        "installer": installer.family,
                        "kind": watch.kind,
                        "name": name.replace("{", "(").replace("}", ")") or task.action,
                        "registers": registers,
                        "mode": self._mode,
                        "wait": self._wait,
                    }
        return None

    @_harmless
    def on_start(self, task):
        # type: (Any) -> None
        key = internals.identity_of(task)
        if key not in self._watched:
            self._watched[key] = self._settings_for(task)
        settings = self._watched[key]
        if settings and not self._obstacle:
            internals.hand_to_guard(task, settings)

    @_harmless
    def on_result(self, result, failed):
        # type: (Any, bool) -> None
        host, task, data = internals.unpack(result)
        watched = self._watched.get(internals.identity_of(task))
        if watched and not failed:
            self._outputs.pop(host, None)
        elif watched or host in self._outputs:
            # After a watched task fails, the installer's next tasks print the journal and the pods' logs.
            lines = self._outputs.setdefault(host, [])
            if not task.no_log and len(lines) < LINES_KEPT:
                lines += output_of(data, LINES_KEPT // 4)
        trouble = watched and Spool(TROUBLE).get("first")
        if trouble:
            self.warn_once(trouble)

    @_harmless
    def on_end(self, stats):
        # type: (Any) -> None
        stopped = {host for host in self._outputs if stats.summarize(host)["failures"]}
        outputs, self._outputs = self._outputs, {}
        if stopped or Spool(EVENTS).everything():
            from . import summary  # the judge is slow to load, and a healthy run never needs it

            summary.publish(self._folder, stopped, outputs)
        Spool(EVENTS).clear()
        Spool(LOOKS).clear()
