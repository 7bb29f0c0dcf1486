"""Reads one rule file, and says in which line it is wrong. docs/rules.md describes the format."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

import yaml

from ...module_utils.text import as_text, is_text
from ..errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
MAX_NESTING = 20
CONFIDENCES = ["proven", "likely", "possible"]
SEVERITIES = ["error", "warning", "info"]

_MATCHING = {"match": "patterns", "unless": "patterns"}
_FADING = {"cleared_by": "names", "quiet": "number"}
_DETAIL = {
    "summary": "text",
    "remedy": "text",
    "decide": "text",
    "severity": SEVERITIES,
    "confidence": CONFIDENCES,
    "priority": "number",
    "fatal": "switch",
    "lasting": "switch",
    "symptom_of": "names",
    "requires": "names",
    "ruled_out_by": "names",
}  # type: dict[str, Any]
_DETAIL.update(_FADING)
FIELDS = {
    "causes": dict(_DETAIL, id="name", title="text", details="details", **_MATCHING),
    "symptoms": dict(_FADING, id="name", why="text", suspects="names", fatal="switch", **_MATCHING),
    "noise": dict(_MATCHING, id="name", why="text", until="text"),
    "marks": dict(_MATCHING, id="name", timeline=["start", "failure", "recovery"]),
    "details": dict(_DETAIL, **_MATCHING),
}  # type: dict[str, dict[str, Any]]
REQUIRED = {
    "causes": ["id"],
    "symptoms": ["id", "why", "match"],
    "noise": ["id", "why", "match"],
    "marks": ["id", "match"],
}


def compile_pattern(pattern):
    # type: (str) -> re.Pattern[str]
    """Compile for text in lower case, which is much faster to search than with re.IGNORECASE.

    Each `.*` and `.+` is bounded, so that a long line cannot make a pattern run away.
    """

    def rewrite(part):
        # type: (re.Match[str]) -> str
        syntax, character_class, wildcard = part.groups()
        if wildcard:
            return ".{%d,600}?" % (wildcard == "+")
        if character_class:
            return re.sub(r"(\\.)|[^\\]", lambda one: one.group(1) or one.group().lower(), character_class)
        return syntax or part.group().lower()

    parts = r"(\\.|\(\?P[<=]\w+)|(\[\^?\]?(?:\\.|[^\]\\])*\])|\.([*+])\??|."
    return re.compile(re.sub(parts, rewrite, pattern))


class _Reader:
    def __init__(self, path):
        # type: (str) -> None
        self._path = path

    def place(self, node):
        # type: (Any) -> str
        return "%s:%d" % (self._path, node.start_mark.line + 1)

    def error(self, node, message):
        # type: (Any, str) -> InputError
        return InputError("%s: %s" % (self.place(node), message))

    def pairs(self, node, what):
        # type: (Any, str) -> list[tuple[Any, Any]]
        if not isinstance(node, yaml.MappingNode):
            raise self.error(node, "%s must be a mapping of `key: value`" % what)
        seen = set()
        for key, _ in node.value:
            if not is_text(key.value) or key.value in seen:
                raise self.error(key, "this key is repeated, or is not a word")
            seen.add(key.value)
        return list(node.value)

    def scalar(self, node, key, kind):
        # type: (Any, str, Any) -> Any
        if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
            raise self.error(node, "`%s` needs a single value. Quote one that starts with { or [" % key)
        text = node.value.strip("\n")
        if isinstance(kind, list) and text not in kind:
            raise self.error(node, "`%s` must be one of: %s" % (key, ", ".join(kind)))
        if kind == "switch":
            if text.lower() not in ("true", "yes", "false", "no"):
                raise self.error(node, "`%s` must be true or false" % key)
            return text.lower() in ("true", "yes")
        if kind == "number":
            if not re.match(r"[0-9]{1,9}$", text):
                raise self.error(node, "`%s` must be a whole number" % key)
            return int(text)
        if kind in ("name", "names") and not re.match(r"[a-z0-9][a-z0-9-]*$", text):
            raise self.error(node, "`%s` takes names of lower-case letters, digits and hyphens" % key)
        if kind == "patterns":
            self._check_pattern(node, text)
        return text

    def _check_pattern(self, node, text):
        # type: (Any, str) -> None
        try:
            matches_anything = compile_pattern(text).search("")
        except (re.error, OverflowError, RuntimeError) as error:
            raise self.error(node, "not a regular expression: %s" % as_text(error))
        if matches_anything:
            raise self.error(node, "this pattern matches every line")
        if re.search(r"\((?:\?:)?(?:\\?.|\[[^\]]*\])[+*](?:\\?.[?*])?\)[+*]", text):
            raise self.error(node, "a repeat of a repeat, as in (a+)+, can take for ever to match")

    def value(self, node, key, kind):
        # type: (Any, str, Any) -> Any
        if kind == "details":
            pairs = self.pairs(node, key)
            return [dict(self.entry(body, "details"), id=self.scalar(name, key, "name")) for name, body in pairs]
        if kind in ("names", "patterns"):
            items = node.value if isinstance(node, yaml.SequenceNode) else [node]
            return [self.scalar(item, key, kind) for item in items]
        return self.scalar(node, key, kind)

    def entry(self, node, section):
        # type: (Any, str) -> dict[str, Any]
        entry = {"place": self.place(node)}
        for key, value in self.pairs(node, "each of `%s`" % section):
            if key.value not in FIELDS[section]:
                raise self.error(key, "unknown key `%s`. Known: %s" % (key.value, ", ".join(sorted(FIELDS[section]))))
            entry[key.value] = self.value(value, key.value, FIELDS[section][key.value])
        for required in REQUIRED.get(section, []):
            if required not in entry:
                raise self.error(node, "`%s` is missing" % required)
        return entry


def _compose(path, text, loader):
    # type: (str, str, Any) -> Any
    try:
        depth = 0
        for event in yaml.parse(text, Loader=loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise InputError("%s: nested more than %d deep" % (path, MAX_NESTING))
        return yaml.compose(text, Loader=loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it holds control characters"
        raise InputError("%s:%d: not valid YAML: %s" % (path, mark.line + 1 if mark else 1, problem))


def parse(path, text):
    # type: (str, str) -> dict[str, list[dict[str, Any]]]
    reader = _Reader(path)
    root = _compose(path, text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    if root is None:
        raise InputError("%s:1: the rule file is empty" % path)
    sections = {name: [] for name in REQUIRED}  # type: dict[str, list[dict[str, Any]]]
    for key, node in reader.pairs(root, "a rule file"):
        if key.value == "format":
            if reader.scalar(node, "format", "number") > FORMAT:
                raise reader.error(node, "this format needs a newer nodedoctor")
        elif key.value not in sections:
            raise reader.error(key, "unknown key `%s`. Known: format, %s" % (key.value, ", ".join(sorted(sections))))
        elif not isinstance(node, yaml.SequenceNode):
            raise reader.error(node, "`%s` must be a list" % key.value)
        else:
            sections[key.value] = [reader.entry(item, key.value) for item in node.value]
    return sections
