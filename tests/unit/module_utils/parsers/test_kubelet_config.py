import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers import kubelet_config
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.checks.host import yaml_problem


@pytest.mark.parametrize(
    "config",
    [
        "nodeName: a\nkubeletArguments:\n  cloud-provider:\n  - aws\n",
        "\ufeffnodeName: 'a' # note\r\nkubeletArguments:\r\n  cloud-provider: [\"aws\"]\r\n",
        'nodeName: ""\n#nodeName: b\nkubeletArguments:\n  hostname-override:\n    - "a"\n  cloud-provider:\n\n    - aws\n',
    ],
)
def test_node_configs_as_people_save_them(config):
    assert kubelet_config.settings_in(config) == {"hostname-override": "a", "cloud-provider": "aws"}


def test_openshifts_own_resolver_file():
    config = "dnsRecursiveResolvConf: /etc/origin/node/resolv.conf\n"
    assert kubelet_config.settings_in(config) == {"dns-recursive-resolv-conf": "/etc/origin/node/resolv.conf"}


@pytest.mark.parametrize(
    ("config", "line"),
    [
        ('%YAML 1.1\n---\nkey: &x "hunter2 \\n \\x41 \\u00e9"\nlist:\n- *x\n- |2\n    hunter2\n', None),
        ("key: hunter2\n\tother: 1\n", 2),
        ("key: hunter2\nlist: [a, b\nother: {\n", 3),
        ("key: hunter2: more\n", 1),
    ],
)
def test_the_syntax_leaves_the_host_without_the_words(config, line):
    syntax = kubelet_config.syntax_of(config)
    assert "hunter" not in syntax
    assert yaml_problem(syntax) == yaml_problem(config)
    assert (yaml_problem(syntax) or [None])[0] == line
