"""The report for a terminal. A finding reads like a compiler's error."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..checks.casebook import host_list
from . import wording
from .wording import count, on, place, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .types import Finding, Instance, Quote, Report

INSTANCES_SHOWN = 5
QUOTES_SHOWN = 3
LIST_SHOWN = 12
_COLOURS = {"ERROR": "1;31", "FAILED,": "1;31", "WARNING": "1;33", "SUSPECT": "1;36", "INFO": "1"}


def _table(rows):
    # type: (list[list[str]]) -> list[str]
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)] if rows else []
    return [("    %s  %s   %s" % (row[0].ljust(widths[0]), row[1].ljust(widths[1]), row[2])).rstrip() for row in rows]


def _the_rest(number, what):
    # type: (int, str) -> list[str]
    return ["  ... and %d more %s, in the JSON report." % (number, what)] if number > 0 else []


def _capped(lines, limit, what):
    # type: (list[str], int, str) -> list[str]
    return lines[:limit] + _the_rest(len(lines) - limit, what)


def _reason(quotes, summary):
    # type: (list[Quote], str) -> list[str]
    """With no cause to name, the failure's own words are the answer: all of them, and their place once."""
    texts = [quote["text"] if place(quote) in summary else "%s: %s" % (place(quote), quote["text"]) for quote in quotes]
    return ["    " + line for text in texts for line in text.split("\n") if line.strip()]


def _other_failure(finding, other):
    # type: (Finding, Instance) -> list[str]
    """Two hosts that failed for no known cause need not have failed alike."""
    first, quotes = wording.quotes_of(finding), wording.quotes_of(finding, other["hosts"])
    is_new = [quote["text"] for quote in quotes] != [quote["text"] for quote in first]
    lines = ["  Also%s: %s" % (on(other["hosts"]), other["summary"])]
    lines += _reason(quotes, other["summary"]) if is_new else []
    return lines + ([] if other["remedy"] == finding["remedy"] else ["  Next: " + other["remedy"]])


def _other_instance(finding, other):
    # type: (Finding, Instance) -> list[str]
    summary = "" if other["summary"] == finding["summary"] else other["summary"] + " "
    return ["  Also%s: %sFix: %s" % (on(other["hosts"]), summary, other["remedy"])]


def finding_lines(finding):
    # type: (Finding) -> list[str]
    lines = [wording.headline(finding), "  " + finding["summary"]]
    if finding["confidence"] == "possible":
        return lines + ["  Decide: " + (finding["decide"] or finding["remedy"])]
    first, others, quotes = finding["instances"][0], finding["instances"][1:], wording.quotes_of(finding)
    if wording.is_unexplained(finding):
        label, also = "Next", _other_failure
        lines += _reason(quotes, finding["summary"])
    else:
        label, also = "Fix", _other_instance
        lines += _table(first["rows"]) or ["    %s: %s" % (place(one), one["text"]) for one in quotes[:QUOTES_SHOWN]]
    if finding["affected"]:
        lines.append("  Because of this, %s cannot reach the API." % host_list(finding["affected"]))
    for_whom = on(first["hosts"]) if others and first["hosts"] != finding["hosts"] else ""
    lines.append("  %s%s: %s" % (label, for_whom, first["remedy"]))
    lines += [line for other in others[:INSTANCES_SHOWN] for line in also(finding, other)]
    lines += _the_rest(len(others) - INSTANCES_SHOWN, "like these")
    return lines + (["  Repair: " + finding["repair"]] if "repair" in finding else [])


def _sections(report):
    # type: (Report) -> list[list[str]]
    sections = [finding_lines(finding) for finding in report["findings"]]
    for kinds, heading in (
        (report["symptoms"], "Symptoms, which are not the cause:"),
        (report["noise"], "Noise, which you can ignore:"),
    ):
        items = ["  %s (%s): %s" % (item["id"], count(item["count"], "line"), item["why"]) for item in kinds]
        if items and report["cause"] != "none":
            sections.append([heading] + _capped(items, LIST_SHOWN, "kinds"))
    gaps = ["  %s%s: %s" % (checks, on(hosts), why) for checks, hosts, why in wording.gaps(report)]
    if gaps:
        sections.append(["Not checked:"] + _capped(gaps, LIST_SHOWN, "reasons"))
    for steps, heading in ((report.get("retried"), "What the callback did:"), (report.get("repairs"), "Repairs:")):
        done = ["  %s%s: %s" % (step["outcome"], on(step["hosts"]), step["what"]) for step in steps or []]
        if done:
            sections.append([heading] + _capped(done, 4 * LIST_SHOWN, "steps"))
    return sections + [report["notes"] + ["nodedoctor: " + wording.verdict(report)]]


def paint(lines, colour):
    # type: (list[str], bool) -> str
    painted = []
    for line in map(printable, lines):
        word = line.partition(" ")[0]
        painted.append("\033[%sm%s\033[0m" % (_COLOURS[word], line) if colour and word in _COLOURS else line)
    return "\n".join(painted)


def render(report, colour=False):
    # type: (Report, bool) -> str
    return "\n\n".join(paint(section, colour) for section in _sections(report))
