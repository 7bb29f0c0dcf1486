"""Python 2 lets a list comprehension's variable overwrite one of the same name. No linter still checks that."""

import ast

from lab.paths import REPO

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
    found = {str(path): clashes(path.read_text(encoding="ascii")) for path in (REPO / "plugins").rglob("*.py")}
    assert {path: names for path, names in found.items() if names} == {}
