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
