"""Every use of Ansible's private attributes. Checked on 2.9, 2.16 and 2.22."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import contextlib
import signal
import subprocess
import sys
import time

from ansible import constants, context, release
from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ...module_utils.text import as_text, is_text, version_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

GUARD = "nodedoctor.cluster.guard"
GUARD_SETTINGS = "nodedoctor_guard"
OLDEST_KNOWN, NEWEST_KNOWN = (2, 9), (2, 22)


class Overdue(BaseException):
    """Not an Exception, so that Ansible's own handlers and retries let it through."""


def ansible_version():
    # type: () -> str
    return as_text(release.__version__)


def run_folder():
    # type: () -> str
    """A private folder that Ansible makes for each run, shares with its workers, and removes."""
    return str(constants.DEFAULT_LOCAL_TMP)


def command_line(name):
    # type: (str) -> list[str]
    value = context.CLIARGS.get(name) or []
    return [as_text(item) for item in ([value] if is_text(value) else value)]


def show(text):
    # type: (str) -> None
    """Print as it is, whatever the stdout callback. Output that a program will parse is kept clean."""
    callback = as_text(constants.DEFAULT_STDOUT_CALLBACK).rpartition(".")[2]
    Display().display(text, stderr=callback.startswith("json"))


def warn(text):
    # type: (str) -> None
    Display().warning(text)


def shows_colour():
    # type: () -> bool
    return bool(sys.modules["ansible.utils.color"].ANSIBLE_COLOR) and not constants.DEFAULT_LOG_PATH


def _kill_waited_for(frame):
    # type: (Any) -> None
    """End the ssh process that the interrupted call was waiting for."""
    while frame:
        for value in list(frame.f_locals.values()):
            if type(value) is subprocess.Popen and value.poll() is None:
                value.kill()
        frame = frame.f_back


@contextlib.contextmanager
def _deadline(seconds):
    # type: (int) -> Iterator[None]
    """ssh waits for ever on a host that has died. A task's own `timeout` uses the same alarm, so it is put back."""

    def overdue(number, frame):
        # type: (int, Any) -> None
        _kill_waited_for(frame)
        raise Overdue("no answer in %d s" % seconds)

    started, earlier = time.time(), signal.alarm(0)
    if 0 < earlier <= seconds:
        signal.alarm(earlier)
        yield
        return
    handler = signal.signal(signal.SIGALRM, overdue)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, handler)
        if earlier:
            signal.alarm(max(1, int(earlier - (time.time() - started))))


@contextlib.contextmanager
def _evidence_kept_from_the_trace():
    # type: () -> Iterator[None]
    """At -vvv, ssh prints a module's raw answer, before the secrets that only the inventory knows are removed."""
    display = Display()
    trace = display.vvv

    def filtered(msg, *arguments, **keywords):
        # type: (Any, *Any, **Any) -> None
        trace("(evidence)" if '"evidence": {' in repr(msg).replace("\\", "") else msg, *arguments, **keywords)

    display.vvv = filtered
    try:
        yield
    finally:
        del display.vvv


class Action(ActionBase):  # type: ignore[misc]
    """The base of our action plugins, and their only way to the task, the templar and the host."""

    @property
    def arguments(self):
        # type: () -> dict[str, Any]
        return dict(self._task.args)

    @property
    def check_mode(self):
        # type: () -> bool
        return bool(self._task.check_mode or self._play_context.check_mode)

    @property
    def hides_output(self):
        # type: () -> bool
        return bool(self._task.no_log or self._play_context.no_log)

    @property
    def delegate(self):
        # type: () -> str | None
        return as_text(self._task.delegate_to) if self._task.delegate_to else None

    @property
    def retries(self):
        # type: () -> int
        """How often Ansible repeats the task, which before 2.16 it does only for `until`."""
        if self._task.until:
            return 3 if self._task.retries is None else max(0, int(self._task.retries))
        return int(self._task.retries or 0) if version_numbers(ansible_version()) >= (2, 16) else 0

    @property
    def guard_settings(self):
        # type: () -> dict[str, Any]
        return dict(self._task.vars.get(GUARD_SETTINGS) or {})

    def template(self, value):
        # type: (Any) -> Any
        return self._templar.template(value)

    def call(self, module, arguments, task_vars, seconds):
        # type: (str, dict[str, Any], dict[str, Any], int) -> dict[str, Any]
        """Run a module on the host, with the task's become and environment. Raises Overdue."""
        try:
            with _deadline(seconds), _evidence_kept_from_the_trace():
                try:
                    return dict(self._execute_module(module_name=module, module_args=arguments, task_vars=task_vars))
                finally:
                    if not isinstance(sys.exc_info()[1], Overdue):
                        self._remove_tmp_path(self._connection._shell.tmpdir)
        finally:
            # On a dead host, Ansible's own clean-up would wait as long again.
            self._connection._shell.tmpdir = None

    def shell_output(self, command, seconds):
        # type: (str, int) -> str
        """Run a fixed command with no module, for a host that has no room for one."""
        with _deadline(seconds):
            return as_text(self._low_level_execute_command(command, sudoable=False)["stdout"])

    def run_as(self, action, task_vars):
        # type: (str, dict[str, Any]) -> dict[str, Any]
        """Run the task as the action that it had before the callback changed it."""
        task, loader = self._task, self._shared_loader_obj.action_loader
        collections = task.collections
        name = action
        if not loader.has_plugin(action, collection_list=collections):
            name, collections = "normal", None
        task.action = action
        try:
            handler = loader.get(
                name,
                task=task,
                connection=self._connection,
                play_context=self._play_context,
                loader=self._loader,
                templar=self._templar,
                shared_loader_obj=self._shared_loader_obj,
                collection_list=collections,
            )
            arguments = task.args
            task.args = dict(arguments)  # `shell` adds to them
            try:
                return dict(handler.run(task_vars=task_vars))
            finally:
                task.args = arguments
                handler.cleanup()
        finally:
            task.action = GUARD

    def stop_retrying(self):
        # type: () -> None
        self._task.until = [True]


def why_not_interceptable():
    # type: () -> str | None
    if not OLDEST_KNOWN <= version_numbers(ansible_version())[:2] <= NEWEST_KNOWN:
        return "Ansible %s is not a version that it has been tested with" % ansible_version()
    missing = [name for name in ("_execute_module", "_remove_tmp_path", "cleanup") if not hasattr(ActionBase, name)]
    return "this Ansible has no ActionBase.%s" % missing[0] if missing else None


def registers_of(task):
    # type: (Any) -> list[str]
    """From 2.22 on, `register` is a mapping."""
    return [as_text(name) for name in ([task.register] if is_text(task.register) else task.register or [])]


def identity_of(task):
    # type: (Any) -> str
    return as_text(task._uuid)


def hand_to_guard(task, settings):
    # type: (Any, dict[str, Any]) -> bool
    """Make the task run through our action plugin. Return False for one whose behaviour that would change."""
    if task.action == GUARD:
        return True
    defaults = task.module_defaults or []
    defaults = defaults if isinstance(defaults, list) else [defaults]
    if task.async_val or any(not isinstance(one, dict) or "group/" in " ".join(one) for one in defaults):
        return False
    short = task.action.rpartition(".")[2]
    own = [{GUARD: one[key]} for one in defaults for key in one if key.rpartition(".")[2] == short]
    # Custom attributes are lost in loops, and `vars` is not.
    task.vars = dict(task.vars, **{GUARD_SETTINGS: dict(settings, action=task.action)})
    if own:
        task.module_defaults = defaults + own
    if not task.name:
        task.name = task.action
    task.action = GUARD
    return True


def unpack(result):
    # type: (Any) -> tuple[str, Any, dict[str, Any]]
    """Return a callback result's host name, task and data. The underscore forms are the only ones before 2.19."""
    if hasattr(result, "task"):
        return as_text(result.host.get_name()), result.task, dict(result.result)
    return as_text(result._host.get_name()), result._task, dict(result._result)
