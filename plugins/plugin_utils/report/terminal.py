"""The report for a terminal. A finding reads like a compiler's error."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from . import wording
from .wording import count, host_list, on, place
from .wording import printable as printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .types import Finding, Report

INSTANCES_SHOWN = 5
QUOTES_SHOWN = 3
LIST_SHOWN = 12
_COLOURS = {"ERROR": "1;31", "FAILED,": "1;31", "WARNING": "1;33", "SUSPECT": "1;36", "INFO": "1"}


def _table(rows):
    # type: (list[list[str]]) -> list[str]
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)] if rows else []
    return [("    %s  %s   %s" % (row[0].ljust(widths[0]), row[1].ljust(widths[1]), row[2])).rstrip() for row in rows]


def _capped(lines, limit, what):
    # type: (list[str], int, str) -> list[str]
    return lines[:limit] + (
        ["  ... and %d more %s, in the JSON report." % (len(lines) - limit, what)] if lines[limit:] else []
    )


def proof_lines(finding):
    # type: (Finding) -> list[str]
    quotes = wording.first_quotes(finding)
    if not wording.is_unexplained(finding):
        table = _table(finding["instances"][0]["rows"])
        return table or ["    %s: %s" % (place(quote), quote["text"]) for quote in quotes[:QUOTES_SHOWN]]
    # With no cause to name, the failure's own words are the answer: all of them, and each place once.
    lines, said = [], finding["summary"]
    for quote in quotes:
        label = "" if place(quote) in said else place(quote) + ": "
        lines += ["    " + line for line in (label + quote["text"]).split("\n") if line.strip()]
    return lines


def finding_lines(finding):
    # type: (Finding) -> list[str]
    lines = [wording.headline(finding), "  " + finding["summary"]]
    if finding["confidence"] == "possible":
        return lines + ["  Decide: " + (finding["decide"] or finding["remedy"])]
    first, others = finding["instances"][0], finding["instances"][1:]
    lines += proof_lines(finding)
    if finding["affected"]:
        lines.append("  Because of this, %s cannot reach the API." % host_list(finding["affected"]))
    label = "Next" if wording.is_unexplained(finding) else "Fix"
    for_whom = on(first["hosts"]) if others and first["hosts"] != finding["hosts"] else ""
    lines.append("  %s%s: %s" % (label, for_whom, first["remedy"]))
    more = []
    for other in others:
        summary = "" if other["summary"] == first["summary"] else other["summary"] + " "
        more.append("  Also%s: %s%s: %s" % (on(other["hosts"]), summary, label, other["remedy"]))
    lines += _capped(more, INSTANCES_SHOWN, "like these")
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
