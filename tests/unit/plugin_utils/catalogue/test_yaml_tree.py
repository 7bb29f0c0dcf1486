"""The cache of parsed files, which a Python without libyaml uses."""

import json
import os
import subprocess

import pytest
import yaml
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.catalogue import yaml_tree

from lab.paths import OPT, REPO

FILES = [("a.yml", "a: [b, c]\n"), ("b.yml", "d: &e f\ng: *e\n")]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delattr(yaml, "CSafeLoader")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "nodedoctor/catalogue-1.json"


def plain(trees):
    return json.loads(json.dumps(trees))


def parsed(files):
    return plain([yaml_tree.parse(*one) for one in files])


@pytest.mark.usefixtures("cache")
def test_the_second_load_parses_only_what_has_changed(monkeypatch):
    changed = [FILES[0], ("b.yml", "d: h\n")]
    expected, parse, paths = parsed(changed), yaml_tree.parse, []
    yaml_tree.parse_built_in(FILES)
    monkeypatch.setattr(yaml_tree, "parse", lambda path, text: paths.append(path) or parse(path, text))
    assert plain(yaml_tree.parse_built_in(changed)) == expected
    assert paths == ["b.yml"]


@pytest.mark.parametrize("damage", [b"", b'{"a": [1, "sca', b"[1]", b"null", b"\xff\xfe"])
def test_a_damaged_cache_is_written_again(cache, damage):
    cache.parent.mkdir()
    cache.write_bytes(damage)
    assert plain(yaml_tree.parse_built_in(FILES)) == parsed(FILES)
    assert len(json.loads(cache.read_text())) == len(FILES)


def test_with_nowhere_to_write_it_still_loads(cache):
    cache.parent.write_text("a file in the folder's place")
    assert plain(yaml_tree.parse_built_in(FILES)) == parsed(FILES)


def test_rhel_7s_python_and_pyyaml_hold_every_built_in_example(tmp_path):
    script = """
import sys, types
plugins = sys.modules["plugins"] = types.ModuleType("plugins")
plugins.__path__ = ["plugins"]
from plugins.plugin_utils.catalogue import examples, loading
parsed, cached = loading.load_catalogue(), loading.load_catalogue()
assert [rule.proofs for rule in parsed.rules] == [rule.proofs for rule in cached.rules]
print([one for rule in cached.rules for proof in rule.proofs for one in examples.failures(cached, rule, proof)])
"""
    environment = dict(os.environ, XDG_CACHE_HOME=str(tmp_path))
    command = [OPT / "ansible-2.9/bin/python", "-B", "-c", script]
    assert subprocess.check_output(command, cwd=REPO, env=environment, text=True) == "[]\n"
