import pytest
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.errors import InputError
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.variables import Variables


def one(value):
    return Variables({"nodedoctor_x": value}, lambda raw: raw)


@pytest.mark.parametrize("value", ["a,b", "a, b", "a b", "[a,b]", "['a', 'b']", ["a", " b "], "a,b,"])
def test_lists(value):
    assert one(value).words("nodedoctor_x") == ["a", "b"]


@pytest.mark.parametrize(
    ("value", "meaning"), [("false", False), ("No", False), (0, False), (" yes ", True), ("", None), (None, None)]
)
def test_switches(value, meaning):
    assert one(value).switch("nodedoctor_x", None) is meaning


@pytest.mark.parametrize(("method", "value"), [("switch", "perhaps"), ("number", "ten"), ("number", "-1")])
def test_a_bad_value_of_ours_is_named(method, value):
    with pytest.raises(InputError, match=f"nodedoctor_x must be .* not {value}"):
        getattr(one(value), method)("nodedoctor_x", 1)


def test_an_installers_variable_that_cannot_be_filled_yet_is_noted():
    variables = Variables({"openshift_hostname": "{{ later }}"}, lambda raw: 1 / 0)
    assert (variables.text("openshift_hostname"), variables.unreadable) == (None, ["openshift_hostname"])


def test_a_secret_inside_a_variables_text_is_found_and_only_whole_values_are_templated():
    raw = {"providers": "[{'bindPassword': '{{ hidden }}', 'insecure': true}]", "other": "{'secret': 'plain'} {{ x }}"}

    def template(value):
        assert value is raw["providers"], "the other cannot be filled"
        return value.replace("{{ hidden }}", "filled")

    assert Variables(raw, template).secrets() == ["filled", "plain"]


def test_secrets_are_found_by_name_in_tables_and_in_text_and_settings_are_spared():
    raw = {
        "vault_token_prod": "s-1",
        "rhsub_activation_key": "s-2",
        "https_proxy": "http://me@example.com:s-3@proxy:3128",
        "kubelet_custom_flags": ["--v=2", "--token=s-4"],
        "containerd_registry_auth": [{"registry": "quay.io", "username": "me", "password": "s-5"}],
        "pull_credentials": {"server": "quay.io", "login": "me", "password": "s-6"},
        "openshift_master_htpasswd_users": {"admin": "s-7"},
        "extra_env": [{"name": "DB_PASSWORD", "value": "s-8"}, {"name": "HOME", "value": "here"}],
        "ansible_become_pass": "s-9",
        "kube_token_dir": "/srv/tokens",
        "kube_token_auth": False,
        "openshift_master_token_max_seconds": 86400,
        "router": {"secretName": "router-certs", "secrets": ["router-certs"]},
    }
    assert set(Variables(raw, lambda value: value).secrets()) == {f"s-{number}" for number in range(1, 10)}
