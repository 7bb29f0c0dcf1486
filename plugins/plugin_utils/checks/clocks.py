"""The hosts' clocks against each other. The controller's serves only as the common yardstick."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from .casebook import fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .case import Case, Host

# The signer backdates a certificate by five minutes. Beyond that, a fresh one is refused.
FATAL_SECONDS = 300
NOTABLE_SECONDS = 5


def _offset_range(host):
    # type: (Host) -> tuple[float, float]
    """The host ran the module at some time between the controller's two readings."""
    asked, answered = host.entry["asked_between"]
    return host.facts["clock"]["finished"] - answered, host.facts["clock"]["started"] - asked


def duration(seconds):
    # type: (float) -> str
    for size, unit in ((86400, "days"), (3600, "hours"), (60, "minutes")):
        if seconds >= 2 * size:
            return "%d %s" % (round(seconds / size), unit)
    return "%d seconds" % seconds


def check(case):
    # type: (Case) -> None
    hosts = [host for host in case.having(case.hosts, "clock") if host.is_node or "etcd" in host.roles]
    for host in hosts:
        if "asked_between" not in host.entry:
            case.skip(host.name, "an archive's clock cannot be compared with another")
    hosts = [one for one in hosts if "asked_between" in one.entry]
    if not hosts:
        return
    ranges = {host.name: _offset_range(host) for host in hosts}
    # The controller breaks a tie, so that of two hosts the wrong one is named.
    ordered = sorted(list(ranges.values()) + [(0.0, 0.0)], key=sum)
    low, high = min(ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1], key=lambda ends: abs(sum(ends)))
    gaps = {name: max(ends[0] - high, 0) + min(ends[1] - low, 0) for name, ends in ranges.items()}
    spread = max(ends[0] for ends in ranges.values()) - min(ends[1] for ends in ranges.values())
    for host in hosts:
        gap = gaps[host.name]
        if abs(gap) >= NOTABLE_SECONDS and (spread >= NOTABLE_SECONDS or len(hosts) == 1):
            values = {"offset": duration(abs(gap)), "direction": "ahead of" if gap > 0 else "behind"}
            values["reference"] = "the controller's" if len(hosts) == 1 else "the other hosts'"
            proof = [fact("the clock", "%(offset)s %(direction)s %(reference)s" % values)]
            fatal = spread >= FATAL_SECONDS and abs(gap) >= FATAL_SECONDS / 2
            case.predict("clock-skew", "offset" if fatal else "drift", host.name, proof, **values)
