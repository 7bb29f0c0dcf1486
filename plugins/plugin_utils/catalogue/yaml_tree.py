"""YAML as a tree of texts that know their line, and a cache of such trees for a Python without libyaml."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import hashlib
import json
import os
import tempfile

import yaml

from ..errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # The line, the kind, a scalar's text, and the children. A mapping's are its keys and values in turn.
    Node = tuple[int, str, str, list["Node"]]

SCALAR, LIST, MAPPING = "scalar", "list", "mapping"
MAX_NESTING = 20


def _documents(path, events):
    # type: (str, Iterator[yaml.Event]) -> list[Node]
    """Not yaml.compose, which recurses, and with libyaml crashes on a file that is nested deeply enough."""
    anchors = {}  # type: dict[str, Node]
    unfinished = [((0, LIST, "", []), "")]  # type: list[tuple[Node, str]]
    for event in events:
        line = event.start_mark.line + 1 if event.start_mark else 0
        if isinstance(event, yaml.CollectionStartEvent):
            kind = MAPPING if isinstance(event, yaml.MappingStartEvent) else LIST
            unfinished.append(((line, kind, "", []), event.anchor or ""))
            if len(unfinished) > MAX_NESTING + 1:
                raise InputError("%s: nested more than %d deep" % (path, MAX_NESTING))
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            node, anchor = unfinished.pop()
        elif isinstance(event, yaml.ScalarEvent):
            node, anchor = (line, SCALAR, event.value, []), event.anchor or ""
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise InputError("%s:%d: not valid YAML: found undefined alias" % (path, line))
            node, anchor = anchors[event.anchor], ""
        else:
            continue
        anchors[anchor] = node
        unfinished[-1][0][3].append(node)
    return unfinished[0][0][3]


def parse(path, text):
    # type: (str, str) -> Node
    try:
        documents = _documents(path, yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it holds control characters"
        raise InputError("%s:%d: not valid YAML: %s" % (path, mark.line + 1 if mark else 1, problem))
    if not documents:
        raise InputError("%s:1: the rule file is empty" % path)
    if documents[1:]:
        raise InputError("%s:%d: not valid YAML: a second document starts here" % (path, documents[1][0]))
    return documents[0]


def _cache_path():
    # type: () -> str
    folder = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(folder, "nodedoctor", "catalogue-1.json")


def _read_cache():
    # type: () -> dict[str, Node]
    try:
        with open(_cache_path()) as stream:
            return dict(json.load(stream))
    except (EnvironmentError, ValueError, TypeError):
        return {}


def _write_cache(trees):
    # type: (dict[str, Node]) -> None
    folder = os.path.dirname(_cache_path())
    try:
        if not os.path.isdir(folder):
            os.makedirs(folder, 0o700)
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as stream:
            stream.write(json.dumps(trees))
        os.rename(stream.name, _cache_path())
    except EnvironmentError:
        pass  # with no home to write in, each run parses


def parse_built_in(files):
    # type: (list[tuple[str, str]]) -> list[Node]
    """Parse each (path, text). Without libyaml that takes seconds, so the trees are kept under their text's digest."""
    if hasattr(yaml, "CSafeLoader"):
        return [parse(path, text) for path, text in files]
    cached = _read_cache()
    digests = [hashlib.sha256(text.encode("utf-8")).hexdigest() for _, text in files]
    trees = {digest: cached.get(digest) or parse(*one) for digest, one in zip(digests, files)}
    if set(trees) - set(cached):
        _write_cache(trees)
    return [trees[digest] for digest in digests]
