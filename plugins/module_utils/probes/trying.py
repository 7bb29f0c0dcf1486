"""Makes one host's probes side by side, so that however many fail they cost one timeout."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import threading
import time

from ..model.probes import API, DOWNLOADS, FOUND, REGISTRIES, UNREACHABLE
from ..redaction import Redactor
from . import downloads, meeting, registries
from .asking import Answer, Way
from .lifeline import Lifeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..host.machine import Machine
    from ..model.probes import Fetch, Requests, Tried


def _api(machine, requests, url):
    # type: (Machine, Requests, str) -> list[Fetch]
    """A new host has neither the cluster's CA nor a credential yet, so a refusal by the API itself is a success."""
    try:
        status = Way(machine, requests, {}, verify=False).ask(url + "/healthz", "GET", {}).status
        answer = Answer(UNREACHABLE if status in (502, 503, 504) else FOUND, "HTTP %d" % status)
    except Answer as error:
        answer = error
    return [answer.about(API, url, url, "", True)]


def run(machine, requests):
    # type: (Machine, Requests) -> tuple[Tried, float]
    """Also return how long ago the meeting began."""
    pulls, api, plan = requests["pulls"], requests["api"], requests["meeting"]
    jobs = {}  # type: dict[str, Callable[[], list[Fetch]]]
    if pulls:
        jobs[REGISTRIES] = lambda: registries.ask(machine, requests, pulls)
    if requests["downloads"] or requests["own_repositories"]:
        jobs[DOWNLOADS] = lambda: downloads.ask(machine, requests)
    if api:
        jobs[API] = lambda: _api(machine, requests, api)
    found = {}  # type: dict[str, list[Fetch] | None]
    fetching = threading.Thread(target=lambda: found.update(machine.attempt_together(jobs, 4 * machine.timeout)))
    fetching.daemon = True
    fetching.start()
    started = time.time()
    try:
        seconds = meeting.attend(plan)
        lifeline = Lifeline()
        while fetching.is_alive():
            lifeline.check()
            fetching.join(meeting.PAUSE)
    finally:
        machine.stop_commands()
    fetches = [fetch for name in sorted(found) for fetch in found[name] or []]
    gaps = [[gap["fact"] if gap["fact"] in jobs else gap["check"], gap["why"]] for gap in machine.unchecked]
    redactor = Redactor([secret for secret in machine.secrets if secret])
    tried = {
        "calls": plan["calls"],
        "posts": plan["posts"],
        "seconds": seconds,
        "fetches": redactor.data(fetches),
        "gaps": redactor.data(gaps),
    }  # type: Tried
    return tried, time.time() - started
