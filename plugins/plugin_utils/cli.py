"""The `nodedoctor` command."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import argparse
import errno
import os
import sys

from ..module_utils.text import as_text
from . import evidence as evidence_format
from .catalogue.loading import load_catalogue, read_rules
from .errors import InputError
from .judge.verdict import Judge
from .logs.scanner import Scan
from .report import document, saving, terminal
from .sources.inputs import Inputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .sources.log_file import Log

NOTHING_WRONG, FAILURE, UNUSABLE = 0, 1, 2
PROGRESS_FROM_BYTES = 8 << 20


def _parser():
    # type: () -> argparse.ArgumentParser
    parser = argparse.ArgumentParser(prog="nodedoctor", description="Say why a node or a control plane does not start.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands.required = True
    explain = commands.add_parser(
        "explain",
        help="name the cause in logs or saved evidence",
        epilog="Exits with 0 when nothing is wrong, 1 on a failure (even undetermined), and 2 on unusable input.",
    )
    explain.add_argument("paths", metavar="PATH", nargs="+", help="a log (gzipped too), evidence.json, a folder, or -")
    explain.add_argument("--json", action="store_true", help="print the report as JSON")
    explain.add_argument(
        "--rules", metavar="FILE", action="append", default=[], help="add a rule file, or a folder of them"
    )
    explain.add_argument("--report-dir", metavar="DIR", help="also write report.json, report.html and report.xml there")
    return parser


def _write(stream, text):
    # type: (Any, str) -> None
    getattr(stream, "buffer", stream).write(text.encode(stream.encoding or "utf-8", "backslashreplace"))
    stream.flush()


def _with_progress(log, blocks, size):
    # type: (Log, Iterator[bytes], int) -> Iterator[bytes]
    shown = False
    for block in blocks:
        if log.bytes_read >= PROGRESS_FROM_BYTES:
            total = " of %d" % (size >> 20) if size else ""
            _write(
                sys.stderr, "\rReading %s: %d%s MB" % (terminal.printable(log.name)[-50:], log.bytes_read >> 20, total)
            )
            shown = True
        yield block
    if shown:
        _write(sys.stderr, "\r\033[K")


def explain(arguments):
    # type: (argparse.Namespace) -> int
    rules = read_rules(arguments.rules)
    judge = Judge(load_catalogue(rules))
    scan = Scan(judge.matcher)

    def on_log(log, blocks, size):
        # type: (Log, Iterator[bytes], int) -> bool
        return scan.read(log.name, _with_progress(log, blocks, size) if sys.stderr.isatty() else blocks).recognised

    inputs = Inputs(on_log)
    inputs.read(arguments.paths)
    evidence = evidence_format.merge(inputs.evidence) if inputs.evidence else None
    given = [one["text"] for one in rules]
    saved = [one for one in evidence["run"]["rules"] if one["text"] not in given] if evidence else []
    if saved:
        judge = Judge(load_catalogue(saved + rules))
    case = judge.case(evidence, scan if inputs.logs_read else None)
    case.unchecked += [("input", "", gap) for gap in inputs.gaps]
    report = document.build(case)
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    _write(sys.stdout, saving.to_json(report) if arguments.json else terminal.render(report, colour) + "\n")
    if arguments.report_dir:
        saving.save(arguments.report_dir, report, evidence)
    return NOTHING_WRONG if report["cause"] == "none" else FAILURE


def main(argv=None):
    # type: (list[str] | None) -> int
    try:
        return explain(_parser().parse_args(argv))
    except InputError as error:
        _write(sys.stderr, "nodedoctor: %s\n" % terminal.printable(as_text(error.message)))
        return UNUSABLE
    except KeyboardInterrupt:
        return 130
    except IOError as error:
        if error.errno != errno.EPIPE:
            raise
        return FAILURE
