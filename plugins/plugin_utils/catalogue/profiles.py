"""What the catalogue knows of an installer: its profile.yml and fixes.yml. docs/rules.md describes both."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from .rule_file import proven_pattern
from .schema import list_of, name, named, record, several, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from .rule_file import Entry
    from .schema import File
    from .yaml_tree import Node

    Fix = TypedDict("Fix", {"place": str, "for": list[str], "remedy": str, "decide": str}, total=False)

_TEXTS = several(text)
_PROFILE = record(
    {
        "name": name,
        "node_units": _TEXTS,
        "programs": _TEXTS,
        "control_plane_pods": _TEXTS,
        "namespaces": _TEXTS,
        "built_on": name,
        "recognised_by": several(proven_pattern),
        "terms": named(text, text),
    },
    ("name", "node_units", "programs", "control_plane_pods", "namespaces"),
)
_FIXES = record({"fixes": list_of(record({"for": _TEXTS, "remedy": text, "decide": text}, ("for",)))}, ("fixes",))


class Profile:
    def __init__(self, source, tree):
        # type: (File, Node) -> None
        keys = _PROFILE(source, tree, "")
        self.name = keys["name"]  # type: str
        self.node_units = keys["node_units"]  # type: list[str]
        self.programs = keys["programs"]  # type: list[str]
        self.control_plane_pods = keys["control_plane_pods"]  # type: list[str]
        self.namespaces = keys["namespaces"]  # type: list[str]
        self.built_on = keys.get("built_on", "")  # type: str
        self.terms = dict(keys.get("terms", []))  # type: dict[str, str]
        self.mark = {"place": keys["place"], "id": "by-" + self.name, "match": keys.get("recognised_by", [])}  # type: Entry
        self.fixes = {}  # type: dict[str, Fix]

    def read_fixes(self, source, tree):
        # type: (File, Node) -> None
        """Keep each fix under the `cause` or `cause/detail` that it is for."""
        for fix in _FIXES(source, tree, "")["fixes"]:
            self.fixes.update(dict.fromkeys(fix["for"], fix))
