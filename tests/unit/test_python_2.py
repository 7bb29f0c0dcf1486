"""What today's linters no longer check in code that also runs on Python 2.7."""

import ast
import re
import subprocess

from lab.paths import OPT, REPO

SOURCES = sorted((REPO / "plugins").rglob("*.py"))
SCOPES = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp)


def uses(node, hidden=frozenset()):
    """Yield (name, "leak" or "load" or "store") for one scope, in the order in which they happen."""
    own = set()
    if isinstance(node, COMPREHENSIONS):
        own = {n.id for loop in node.generators for n in ast.walk(loop.target) if isinstance(n, ast.Name)}
    elif isinstance(node, ast.Name) and node.id not in hidden:
        yield node.id, "load" if isinstance(node.ctx, ast.Load) else "store"
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Assign):
        children = [node.value, *node.targets]
    elif isinstance(node, ast.For):
        children = [node.iter, node.target, *node.body, *node.body]
    for child in children:
        if not isinstance(child, SCOPES):
            yield from uses(child, hidden | own)
    if isinstance(node, ast.ListComp):
        yield from ((name, "leak") for name in own - hidden)


def clashes(source):
    found = set()
    for scope in ast.walk(ast.parse(source)):
        leaked = set()
        for name, use in uses(scope) if isinstance(scope, SCOPES) else ():
            # In a class body, a leaked name becomes an attribute.
            if (use == "load" and name in leaked) or (use == "leak" and isinstance(scope, ast.ClassDef)):
                found.add(f"{getattr(scope, 'name', 'module')}: {name}")
            leaked = leaked | {name} if use == "leak" else leaked - {name}
    return found


def test_the_check_sees_a_clash():
    assert clashes("def f(name):\n    return [name for name in 'ab'], name") == {"f: name"}


def test_no_comprehension_overwrites_a_variable():
    """On Python 2, a list comprehension's variable outlives it."""
    found = {str(path): clashes(path.read_text(encoding="ascii")) for path in SOURCES}
    assert {path: names for path, names in found.items() if names} == {}


def test_every_file_compiles():
    script = "import sys\nfor path in sys.argv[1:]: compile(open(path).read(), path, 'exec')"
    done = subprocess.run([OPT / "ansible-2.9/bin/python", "-c", script, *SOURCES], capture_output=True, check=False)
    assert done.stderr == b""


def test_every_import_is_used_in_code_or_in_a_type_comment():
    unused = []
    for path in SOURCES:
        nodes = list(ast.walk(ast.parse(path.read_text())))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        used.update(re.findall(r"\w+", " ".join(re.findall(r"# type: .*", path.read_text()))))
        for node in nodes:
            if isinstance(node, (ast.Import, ast.ImportFrom)) and getattr(node, "module", "") != "__future__":
                unused += [f"{path}: {one.name}" for one in node.names if (one.asname or one.name) not in used]
    assert not unused, "\n".join(unused)
