"""The causes, symptoms, noise and marks that the rule files describe."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import itertools
import re

from ...module_utils.text import as_text, shell_quote
from ..errors import InputError
from . import rule_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CAUSE, SYMPTOM, NOISE, MARK = "causes", "symptoms", "noise", "marks"
_PLACEHOLDER = re.compile(r"\{(\w+)(:text)?(?:\|([^{}]*))?\}")


def fill(template, values, quoted=False):
    # type: (str, dict[str, Any], bool) -> str
    """Replace {name} or {name|fallback}. In advice, values are quoted for the shell unless marked {name:text}."""

    def replacement(found):
        # type: (re.Match[str]) -> str
        name, plain, fallback = found.groups()
        if values.get(name) in (None, ""):
            return name.upper() if fallback is None else fallback
        return shell_quote(values[name]) if quoted and not plain else as_text(values[name])

    return _PLACEHOLDER.sub(replacement, template)


class Rule:
    """One detail of a cause, or one symptom, kind of noise or mark."""

    def __init__(self, kind, rule_id, detail, fields):
        # type: (str, str, str, dict[str, Any]) -> None
        self.kind = kind
        self.id = rule_id
        self.detail = detail
        self.place = fields["place"]  # type: str
        self.is_built_in = fields["is_built_in"]  # type: bool
        self.patterns = fields.get("match", [])  # type: list[str]
        self.unless = fields.get("unless", [])  # type: list[str]
        self.summary = fields.get("summary") or fields.get("title") or fields.get("why") or ""  # type: str
        self.remedy = fields.get("remedy", "")  # type: str
        self.decide = fields.get("decide", "")  # type: str
        self.explanation = self.summary + (" Harmless until %s." % fields["until"] if "until" in fields else "")
        self.severity = fields.get("severity", "error")  # type: str
        self.confidence = fields.get("confidence", "proven")  # type: str
        self.priority = fields.get("priority", 0)  # type: int
        self.fatal = fields.get("fatal", False)  # type: bool
        self.lasting = fields.get("lasting", False)  # type: bool
        self.quiet = fields.get("quiet", 0 if self.fatal else 600)  # type: int
        self.cleared_by = fields.get("cleared_by", ["started", "healthy"] if self.fatal else ["healthy"])
        self.requires = fields.get("requires", [])  # type: list[str]
        self.ruled_out_by = fields.get("ruled_out_by", [])  # type: list[str]
        self.symptom_of = fields.get("symptom_of", [])  # type: list[str]
        self.suspects = fields.get("suspects", [])  # type: list[str]
        self.timeline = fields.get("timeline")  # type: str | None


class Catalogue:
    def __init__(self, built_in, own):
        # type: (list[tuple[str, str]], list[tuple[str, str]]) -> None
        """Take each file's name and text. A later file may add details to an earlier one's cause."""
        self.causes = {}  # type: dict[str, dict[str, Any]]
        self.rules = []  # type: list[Rule]
        self._details = {}  # type: dict[tuple[str, str], Rule]
        for number, (path, text) in enumerate(built_in + own):
            sections = rule_file.parse(path, text)
            for entry in itertools.chain(*sections.values()):
                entry["is_built_in"] = number < len(built_in)
            for entry in sections[CAUSE]:
                self._add_cause(entry)
            for kind in (SYMPTOM, NOISE, MARK):
                self.rules += [Rule(kind, entry["id"], "", entry) for entry in sections[kind]]
        self.rules += self._details.values()
        self.rules.sort(key=lambda rule: (rule.priority, rule.place.partition(":")[0], int(rule.place.split(":")[-1])))
        self._check_references()

    def _add_cause(self, entry):
        # type: (dict[str, Any]) -> None
        cause = entry["id"]
        if cause == "none":
            raise InputError("%s: `none` is a verdict, and cannot be a cause's id" % entry["place"])
        shared = {key: value for key, value in entry.items() if key not in ("details", "match")}
        if cause in self.causes:
            # What a user adds to a known cause is tried before its own patterns.
            shared = dict(dict(self.causes[cause], priority=0), **shared)
        elif not (entry.get("title") and entry.get("remedy")):
            raise InputError("%s: the new cause `%s` needs `title` and `remedy`" % (entry["place"], cause))
        else:
            self.causes[cause] = shared
            self._details[cause, "general"] = Rule(CAUSE, cause, "general", shared)
        details = list(entry.get("details", []))
        if "match" in entry:
            details.append({"id": "log-%d" % len(self._details), "match": entry["match"]})
        for detail in details:
            if (cause, detail["id"]) in self._details:
                raise InputError("%s: `%s` already has a detail `%s`" % (detail["place"], cause, detail["id"]))
            self._details[cause, detail["id"]] = Rule(CAUSE, cause, detail["id"], dict(shared, **detail))

    def _check_references(self):
        # type: () -> None
        marks = {rule.id for rule in self.rules if rule.kind == MARK}
        for rule in self.rules:
            for name in rule.cleared_by + rule.requires + rule.ruled_out_by:
                if name not in marks:
                    raise InputError(
                        "%s: there is no mark `%s`. Known: %s" % (rule.place, name, ", ".join(sorted(marks)))
                    )
            for name in rule.symptom_of + rule.suspects:
                if name not in self.causes:
                    raise InputError("%s: there is no cause `%s`" % (rule.place, name))

    def detail(self, cause, detail="general"):
        # type: (str, str) -> Rule
        return self._details[cause, detail]

    def check_ids(self, ids, where):
        # type: (list[str], str) -> None
        for cause in ids:
            if cause not in self.causes:
                known = ", ".join(sorted(self.causes))
                raise InputError("%s names `%s`, which is not a cause id. Known: %s" % (where, cause, known))
