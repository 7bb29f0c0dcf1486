"""The report for a terminal. A finding reads like a compiler's error."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

INSTANCES_SHOWN = 5
QUOTES_SHOWN = 3
LIST_SHOWN = 12
# C0 and C1 controls, and the marks that reorder text, would let a log line redraw the screen.
_CONTROLS = re.compile(
    b"[\\x00-\\x1f\\x7f-\\x9f\\u200e\\u200f\\u2028-\\u202e\\u2066-\\u2069\\ufffe\\uffff]".decode("unicode_escape")
)
_COLOURS = {"ERROR": "1;31", "WARNING": "1;33", "SUSPECT": "1;36", "INFO": "1"}


def printable(text):
    # type: (str) -> str
    return _CONTROLS.sub(lambda found: " " if found.group() in "\t\n" else "\\x%02x" % ord(found.group()), text)


def host_list(hosts):
    # type: (list[str]) -> str
    return hosts[0] + (" and %d more" % (len(hosts) - 1) if hosts[1:] else "") if hosts else ""


def count(number, noun):
    # type: (int, str) -> str
    return "%d %s%s" % (number, noun, "" if number == 1 else "s")


def place(quote):
    # type: (dict[str, Any]) -> str
    in_a_file = quote["line"] and not quote["source"].startswith(("journal of", "log of", "the "))
    return "%s:%d" % (quote["source"], quote["line"]) if in_a_file else str(quote["source"])


def _table(rows):
    # type: (list[list[str]]) -> list[str]
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)] if rows else []
    return [("    %s  %s   %s" % (row[0].ljust(widths[0]), row[1].ljust(widths[1]), row[2])).rstrip() for row in rows]


def _capped(lines, limit, what):
    # type: (list[str], int, str) -> list[str]
    return lines[:limit] + (
        ["  ... and %d more %s, in the JSON report." % (len(lines) - limit, what)] if lines[limit:] else []
    )


def finding_lines(finding):
    # type: (dict[str, Any]) -> list[str]
    where = " on " + host_list(finding["hosts"]) if finding["hosts"] else ""
    if finding["confidence"] == "possible":
        lines = ["SUSPECT %s (possible)%s" % (finding["id"], where), "  " + finding["summary"]]
        return lines + ["  Decide: " + (finding["decide"] or finding["remedy"])]
    sureness = "" if finding["id"] == "undetermined" else " (%s)" % finding["confidence"]
    lines = ["%s %s%s%s" % (finding["severity"].upper(), finding["id"], sureness, where)]
    first, others = finding["instances"][0], finding["instances"][1:]
    lines.append("  " + first["summary"])
    quotes = [quote for quote in finding["evidence"] if quote["host"] == finding["evidence"][0]["host"]]
    lines += _table(first["rows"]) or ["    %s: %s" % (place(quote), quote["text"]) for quote in quotes[:QUOTES_SHOWN]]
    if finding["affected"]:
        lines.append("  Because of this, %s cannot reach the API." % host_list(finding["affected"]))
    for_whom = " on " + host_list(first["hosts"]) if others and first["hosts"] != finding["hosts"] else ""
    lines.append("  %s%s: %s" % ("Next" if finding["id"] == "undetermined" else "Fix", for_whom, first["remedy"]))
    more = []
    for other in others:
        on = " on " + host_list(other["hosts"]) if other["hosts"] else ""
        summary = "" if other["summary"] == first["summary"] else other["summary"] + " "
        more.append("  Also%s: %sFix: %s" % (on, summary, other["remedy"]))
    lines += _capped(more, INSTANCES_SHOWN, "like these")
    return lines + (["  Repair: " + finding["repair"]] if "repair" in finding else [])


def _verdict(report):
    # type: (dict[str, Any]) -> str
    real = [finding["severity"] for finding in report["findings"] if finding["confidence"] != "possible"]
    counts = [count(real.count("error"), "error"), count(real.count("warning"), "warning")]
    counts += ["%d not checked" % len(report["unchecked"])] if report["unchecked"] else []
    scope = " on " + count(len(report["hosts"]), "host") if report["installer"] else ""
    verdict = {"none": "no error found", "undetermined": "the cause is undetermined"}.get(report["cause"])
    return "nodedoctor: %s (%s%s)." % (verdict or "the cause is " + report["cause"], ", ".join(counts), scope)


def _sections(report):
    # type: (dict[str, Any]) -> list[list[str]]
    sections = [finding_lines(finding) for finding in report["findings"]]
    for key, heading in (("symptoms", "Symptoms, which are not the cause:"), ("noise", "Noise, which you can ignore:")):
        items = ["  %s (%s): %s" % (item["id"], count(item["count"], "line"), item["why"]) for item in report[key]]
        if items and report["cause"] != "none":
            sections.append([heading] + _capped(items, LIST_SHOWN, "kinds"))
    unchecked = [
        "  %s%s: %s" % (item["check"], " on " + host_list(item["hosts"]) if item["hosts"] else "", item["why"])
        for item in report["unchecked"]
    ]
    if unchecked:
        sections.append(["Not checked:"] + _capped(unchecked, LIST_SHOWN, "checks"))
    for key, heading in (("retried", "What the callback did:"), ("repairs", "Repairs:")):
        done = [
            "  %s on %s: %s" % (item["outcome"], host_list(item["hosts"]), item["what"]) for item in report.get(key, [])
        ]
        if done:
            sections.append([heading] + _capped(done, 4 * LIST_SHOWN, "steps"))
    return sections + [report["notes"] + [_verdict(report)]]


def paint(lines, colour):
    # type: (list[str], bool) -> str
    painted = []
    for line in map(printable, lines):
        word = line.partition(" ")[0]
        painted.append("\033[%sm%s\033[0m" % (_COLOURS[word], line) if colour and word in _COLOURS else line)
    return "\n".join(painted)


def render(report, colour=False):
    # type: (dict[str, Any], bool) -> str
    return "\n\n".join(paint(section, colour) for section in _sections(report))
