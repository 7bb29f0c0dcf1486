import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.host.hostnames import fqdn_source
from ansible_collections.nodedoctor.cluster.plugins.module_utils.layouts.kubeadm import read_plan
from ansible_collections.nodedoctor.cluster.plugins.module_utils.layouts.openshift_tags import Tag
from ansible_collections.nodedoctor.cluster.plugins.module_utils.layouts.registry import LAYOUTS

OPENSHIFT = LAYOUTS["openshift-ansible"]
SHORT, LONG = "m1", "m1.example.com"


def facts(raw="M1", fqdn=LONG, settings=None, own=None, **others):
    names = {"raw_hostname": raw, "fqdn": fqdn, "fqdn_source": None}
    return {"names": names, "kubelet": {"settings": settings or {}}, "installer": own or {}, **others}


@pytest.mark.parametrize(
    ("tag", "master", "worker", "kubelet"),
    [
        ("3.9.43-1", LONG, LONG, LONG),
        ("3.10.0-0.16.0", LONG, SHORT, SHORT),
        ("3.10.0-0.20.0", SHORT, SHORT, SHORT),
        ("3.10.41-1", SHORT, SHORT, SHORT),
        ("3.10.42-1", LONG, SHORT, SHORT),
        ("openshift-ansible-3.10.47-1.git.0.95bc2d2.el7", LONG, SHORT, SHORT),
        ("3.10.54-1", LONG, LONG, SHORT),
        ("3.10.57", LONG, LONG, SHORT),
        ("3.10.58-1", SHORT, SHORT, SHORT),
        ("3.11.0-0.11.0", SHORT, SHORT, SHORT),
        ("3.11.0-0.12.0", LONG, SHORT, SHORT),
        ("3.11.0-0.24.0", LONG, SHORT, SHORT),
        ("3.11.0-0.25.0", SHORT, SHORT, SHORT),
        ("v3.11", SHORT, SHORT, SHORT),
    ],
)
def test_the_rule_of_each_tag(tag, master, worker, kubelet):
    awaited = [OPENSHIFT.installer_name(facts(), {}, tag, is_master).value for is_master in (True, False)]
    assert [*awaited, OPENSHIFT.kubelet_name(facts(), {}, tag).value] == [master, worker, kubelet]


def test_a_rerun_goes_by_the_bootstrap_config_and_the_last_run_by_the_stored_fact():
    after_failure = facts(own={"has_bootstrap_config": True, "bootstrapped": False})
    assert OPENSHIFT.installer_name(after_failure, {}, "3.10.47-1", rerun=True).value == SHORT
    assert OPENSHIFT.installer_name(after_failure, {}, "3.10.47-1", rerun=False).value == LONG


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        (facts(fqdn=""), SHORT),
        (facts(fqdn="localhost.localdomain"), SHORT),
        (facts(fqdn="a" * 64), SHORT),
        (facts("localhost", "localhost", network={"default_address": "10.0.0.5"}), "10.0.0.5"),
        (facts(fqdn=None), None),
        (facts(system={"cloud_vendor": "aws"}), None),
    ],
)
def test_when_hostname_f_will_not_do(host, expected):
    assert OPENSHIFT.installer_name(host, {}, "3.10.47-1").value == expected


@pytest.mark.parametrize(
    ("tag", "variable", "host", "installer", "kubelet"),
    [
        ("3.9.43-1", "openshift_hostname", facts(), "given", "given"),
        ("3.10.47-1", "openshift_hostname", facts(), "given", SHORT),
        ("3.10.47-1", "openshift_kubelet_name_override", facts(), LONG, SHORT),
        ("3.11.200-1", "openshift_kubelet_name_override", facts(), "given", SHORT),
        ("3.11.200-1", "openshift_kubelet_name_override", facts(own={"sentinel": "given"}), "given", "given"),
        ("3.11.200-1", "openshift_kubelet_name_override", facts(cloud={"provider": "azure"}), "given", "given"),
        ("3.11.100-1", "openshift_kubelet_name_override", facts(cloud={"provider": "azure"}), "given", SHORT),
    ],
)
def test_overrides(tag, variable, host, installer, kubelet):
    names = [rule(host, {variable: "Given"}, tag).value for rule in (OPENSHIFT.installer_name, OPENSHIFT.kubelet_name)]
    assert names == [installer, kubelet]


def test_gce_names_the_node_only_once_the_provider_is_stored():
    cloud = {"provider": "gce", "metadata": {"installer_name": "vm"}}
    assert OPENSHIFT.installer_name(facts(cloud=cloud), {}, "3.11").value == SHORT
    assert OPENSHIFT.installer_name(facts(cloud=cloud, own={"cloud_provider": "gce"}), {}, "3.11").value == "vm"


def test_a_change_reaches_each_branch_at_its_own_tag():
    has = {tag: Tag(tag).since("3.10.54-1", "3.11.23-1") for tag in ("3.9.99-1", "3.10.54-1", "3.11.16-1", "4.1")}
    assert has == {"3.9.99-1": False, "3.10.54-1": True, "3.11.16-1": False, "4.1": True}


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, "node7"),
        ({"kube_override_hostname": "other"}, "other"),
        ({"kube_override_hostname": ""}, "node7"),
        ({"kube_override_hostname": "", "override_system_hostname": False}, SHORT),
        ({"override_system_hostname": False}, "node7"),
    ],
)
def test_kubesprays_names(variables, expected):
    assert LAYOUTS["kubespray"].kubelet_name(facts(), {"inventory_hostname": "node7", **variables}).value == expected


@pytest.mark.parametrize(
    ("registration", "name"),
    [
        ("\n  kubeletExtraArgs:\n  - name: v\n    value: '2'\n  name: chosen # a note", "chosen"),
        ("\n  kubeletExtraArgs:\n    - name: v\n      value: '2'", None),
        (' {name: "chosen", criSocket: unix:///run/crio/crio.sock}', "chosen"),
    ],
)
def test_the_node_name_in_a_kubeadm_config(registration, name):
    text = f"kind: InitConfiguration\nnodeRegistration:{registration}\n---\nmetadata:\n  name: other\n"
    assert read_plan(text)["node_name"] == read_plan("\ufeff" + text.replace("\n", "\r\n"))["node_name"] == name


def test_an_alias_in_dns_explains_the_difference():
    assert "alias (CNAME)" in fqdn_source("www", "web1.example.com", "# 10.0.0.1 web1.example.com www", "")["why"]
