import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers.proxy_rules import bypasses, go_of_kubernetes


@pytest.mark.parametrize(
    ("host", "no_proxy", "old", "new"),
    [
        ("api.example.com", "*", True, True),
        ("api.example.com", "a,*", False, True),
        ("api.example.com", "*.example.com", False, True),
        ("api.example.com", "a, .Example.com", True, True),
        ("api.example.com", "example.com:8443", True, True),
        ("example.com", ".example.com", True, False),
        ("api.example.com", "ample.com,,", False, False),
        ("10.1.2.3", "10.1.0.0/16", True, True),
        ("10.2.2.3", "10.1.0.0/16,10.2.0.0/99", False, False),
        ("fd00::5", "fd00::/64", True, True),
        ("127.0.0.1", "", True, True),
    ],
)
def test_no_proxy(host, no_proxy, old, new):
    assert [bypasses(host, no_proxy, go_of_kubernetes(version)) for version in ((1, 11, 0), (1, 13, 0))] == [old, new]
