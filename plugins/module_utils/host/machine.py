"""The collectors' only access to the host, bounded in time and size."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import errno
import os
import select
import signal
import stat
import subprocess
import threading
import time

from ..text import as_text, decode, last_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MAX_FILE_BYTES = 1 << 20
MAX_OUTPUT_BYTES = 64 << 20
EXTRA_PATH = ["/usr/local/bin", "/usr/local/sbin", "/usr/bin", "/usr/sbin", "/bin", "/sbin", "/opt/bin"]


class Unavailable(Exception):
    """Something could not be looked at. The message says why, for the operator."""


class TimedOut(Unavailable):
    pass


class Output:
    def __init__(self, status, stdout, stderr):
        # type: (int, str, str) -> None
        self.status = status
        self.stdout = stdout
        self.stderr = stderr


class Machine:
    def __init__(self, timeout=10):
        # type: (float) -> None
        self.timeout = timeout
        self.secrets = set()  # type: set[str]
        self.unchecked = []  # type: list[dict[str, str]]
        self._spawning = threading.Lock()
        self._running = set()  # type: set[int]

    def skip(self, check, why):
        # type: (str, Any) -> None
        self.unchecked.append({"check": check, "why": as_text(why)})

    def attempt(self, check, collect, *arguments):
        # type: (str, Callable[..., Any], *Any) -> Any
        """Return what a collector finds, or None after noting why it could not look."""
        try:
            return collect(*arguments)
        except Unavailable as error:
            self.skip(check, error)
        except Exception as error:  # one broken collector must not cost the operator the others
            self.skip(check, "%s: %s" % (type(error).__name__, as_text(error)))
        return None

    def attempt_together(self, jobs, seconds):
        # type: (dict[str, Callable[[], Any]], float) -> dict[str, Any]
        """Run jobs side by side, so that a sick host costs one timeout and not their sum."""
        results = dict.fromkeys(jobs)  # type: dict[str, Any]

        def work(name):
            # type: (str) -> None
            results[name] = self.attempt(name, jobs[name])

        threads = {name: threading.Thread(target=work, args=(name,)) for name in jobs}
        for thread in threads.values():
            thread.daemon = True
            thread.start()
        deadline = time.time() + seconds
        for name, thread in sorted(threads.items()):
            thread.join(max(0, deadline - time.time()))
            if thread.is_alive():
                self.skip(name, "no answer in %d s" % seconds)
        return dict(results)

    def which(self, program):
        # type: (str) -> str | None
        for folder in os.environ.get("PATH", "").split(os.pathsep) + EXTRA_PATH:
            path = os.path.join(folder, program)
            if os.path.isabs(path) and os.path.isfile(path) and os.access(path, os.X_OK):
                return path
        return None

    def run(self, argv, stdin="", environment=None, timeout=None):
        # type: (list[str], str, dict[str, str] | None, float | None) -> Output
        program = self.which(argv[0])
        if not program:
            raise Unavailable("`%s` is not installed" % argv[0])
        variables = dict(os.environ, LC_ALL="C", LANGUAGE="C", TZ="UTC", SYSTEMD_COLORS="0", **(environment or {}))
        pipe = subprocess.PIPE
        command = [word.encode("utf-8") for word in map(as_text, [program] + argv[1:])]
        with self._spawning:
            process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, env=variables, close_fds=True, preexec_fn=os.setsid
            )
            self._running.add(process.pid)
        seconds = timeout or self.timeout
        try:
            output = _communicate(process, stdin.encode("utf-8"), time.time() + seconds)
        finally:
            self._running.discard(process.pid)
            if process.poll() is None:
                _kill_group(process.pid)
        if output is None:
            raise TimedOut("`%s` gave no answer in %d s" % (" ".join(argv[:3]), seconds))
        return output

    def output(self, argv, stdin="", environment=None):
        # type: (list[str], str, dict[str, str] | None) -> str
        done = self.run(argv, stdin, environment)
        if done.status:
            raise Unavailable("`%s` failed: %s" % (" ".join(argv[:3]), last_line(done.stderr) or done.status))
        return done.stdout

    def stop_commands(self):
        # type: () -> None
        for pid in list(self._running):
            _kill_group(pid)

    def read(self, path, tail=False):
        # type: (str, bool) -> str | None
        """Return a regular file's text, or None when there is no such file."""
        try:
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                raise Unavailable("%s is not a regular file" % path)
            with open(path, "rb") as stream:
                if status.st_size > MAX_FILE_BYTES and tail:
                    stream.seek(status.st_size - MAX_FILE_BYTES)
                    stream.readline()
                elif status.st_size > 16 * MAX_FILE_BYTES:
                    raise Unavailable("%s is over 16 MB" % path)
                return decode(stream.read())
        except EnvironmentError as error:
            _raise_unless_absent(path, error)
            return None

    def exists(self, path):
        # type: (str) -> bool
        try:
            return bool(os.stat(path))
        except EnvironmentError as error:
            _raise_unless_absent(path, error)
            return False

    def names_in(self, folder):
        # type: (str) -> list[str]
        try:
            return sorted(as_text(name) for name in os.listdir(folder))
        except EnvironmentError as error:
            _raise_unless_absent(folder, error)
            return []


def _raise_unless_absent(path, error):
    # type: (str, EnvironmentError) -> None
    """Tell a missing file from one that we may not see, which must never be reported as missing."""
    if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ESRCH):
        return
    advice = " (run as root, or with become)" if error.errno == errno.EACCES else ""
    raise Unavailable("cannot read %s: %s%s" % (path, error.strerror, advice))


def _kill_group(pid):
    # type: (int) -> None
    try:
        os.killpg(pid, signal.SIGKILL)
    except OSError:
        return


def _communicate(process, stdin, deadline):
    # type: (Any, bytes, float) -> Output | None
    """Like Popen.communicate, which has no timeout on Python 2. Returns None when time runs out."""
    try:
        process.stdin.write(stdin)  # callers send a few kilobytes, which a pipe holds
        process.stdin.close()
    except EnvironmentError as error:
        if error.errno != errno.EPIPE:
            raise
    chunks = {process.stdout: [], process.stderr: []}  # type: dict[Any, list[bytes]]
    still_open = list(chunks)
    size = 0
    while still_open or process.poll() is None:
        if time.time() > deadline:
            return None
        for stream in select.select(still_open, [], [], 0.2 if still_open else 0.002)[0]:
            chunk = os.read(stream.fileno(), 1 << 16)
            chunks[stream].append(chunk)
            size += len(chunk)
            if not chunk:
                still_open.remove(stream)
                stream.close()
        if size > MAX_OUTPUT_BYTES:
            raise Unavailable("a command printed more than %d MB" % (MAX_OUTPUT_BYTES >> 20))
    stdout, stderr = [b"".join(chunks[end]).decode("utf-8", "replace") for end in (process.stdout, process.stderr)]
    return Output(process.returncode, stdout, stderr)
