"""Follows a report's advice as an operator would. A step that the report does not give fails the test."""

import re

from lab.waiting import wait_for

UNFILLED = r"\b(IMAGE|URL|REQUEST|RUNTIME|NODE_NAME|API_NAME|PORT|POD|NAMESPACE)\b|\{\w+[|:}]"


class Advice:
    def __init__(self, run, host):
        self.host = host
        self.fix = " ".join(one["remedy"] for one in run.instances(host))
        self.text = " ".join([self.fix, *run.report["notes"]])
        assert self.fix, run
        assert not re.search(UNFILLED, self.text), self.text

    def says(self, *words):
        """For a step that is no command. The caller then takes it."""
        for one in words:
            assert one in self.text, f"{one!r} is not in: {self.text}"

    def run(self, command, on=None, **blanks):
        """`blanks` fill what only the operator can know."""
        self.says(command)
        for name, value in blanks.items():
            command = command.replace(name, value)
        return (on or self.host).run(command)

    def do(self, words, script, on=None):
        """For a step in words, with a script that does just that."""
        self.says(words)
        return (on or self.host).run(script)

    def quote(self, pattern):
        found = re.search(pattern, self.text)
        assert found, f"{pattern!r} is not in: {self.text}"
        return found[0]


def wait_for_no_error(controller):
    """A mended node takes a moment to say so."""
    runs = []
    try:
        wait_for(
            "diagnose to find no error", lambda: runs.append(controller.diagnose()) or not runs[-1].findings(), 120, 3
        )
    except TimeoutError:
        raise AssertionError(runs[-1])
