"""openshift-ansible on a host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host.hostnames import stored_facts
from ..host.resolver import is_address
from .base import Layout, Name, base_name, cloud_name
from .openshift_tags import Tag, candidates

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..host.machine import Machine

NODE_DIR = "/etc/origin/node"
SENTINEL = "/etc/sysconfig/KUBELET_HOSTNAME_OVERRIDE"
NEWEST = "3.11"
BOOTSTRAPS_FROM = "3.10.0-0.16.0"
RENAMED_OVERRIDE_FROM = ("3.10.54-1", "3.11.23-1")


def _acceptable(name, tag):
    # type: (str | None, Tag) -> bool
    if not name or name.startswith("localhost") or name.endswith("localdomain"):
        return False
    if len(name) > 63 and tag.since("3.7.0-0.105.0"):
        return False
    return "." in name or tag.since("3.5.3-1")


def _override(variables, tag):
    # type: (dict[str, Any], Tag) -> Name | None
    variable = "openshift_kubelet_name_override" if tag.since(*RENAMED_OVERRIDE_FROM) else "openshift_hostname"
    value = variables.get(variable) or variables.get("hostname_override")
    return Name(value.lower(), variable) if value else None


def common_hostname(facts, tag):
    # type: (dict[str, Any], Tag) -> Name
    """The fact openshift.common.hostname, before any override."""
    cloud, names = facts.get("cloud") or {}, facts["names"]
    detected = (facts.get("system") or {}).get("cloud_vendor")
    if cloud.get("provider") in ("aws", "gce", "openstack"):
        if not cloud.get("metadata"):
            return Name(None, "the installer takes it from the cloud's metadata, which gave no answer")
        if _acceptable(cloud["metadata"].get("installer_name"), tag):
            return Name(cloud["metadata"]["installer_name"].lower(), "the cloud's metadata")
    elif detected and not tag.since("3.10.48-1", "3.11.7-1"):
        return Name(None, "this tag takes it from %s metadata, which is asked only with a cloud provider" % detected)
    if names["fqdn"] is None:
        return Name(None, "`hostname -f` gave no answer")
    source = names["fqdn_source"]
    options = [
        (names["fqdn"], "`hostname -f`" + (", by " + source["why"] if source else "")),
        (names["raw_hostname"], "`hostname`"),
    ]
    for name, origin in sorted(options, key=lambda option: is_address(option[0])):
        if _acceptable(name, tag):
            return Name(name.lower(), origin)
    address = (facts.get("network") or {}).get("default_address")
    return Name(address, "the default address, as the host has no usable name", certain=False)


def _uses_kernel_hostname(own, tag, master, rerun):
    # type: (dict[str, Any], Tag, bool, bool) -> bool
    if not tag.since(BOOTSTRAPS_FROM):
        return False
    if tag.since("3.10.58-1", "3.11.0-0.25.0"):
        return True
    # The tags between go by the fact node.bootstrapped, which some of them fail to set in time.
    sets_it_late = tag.between("3.10.42-1", "3.10.57-1") or tag.between("3.11.0-0.12.0", "3.11.0-0.24.0")
    reads_it_early = master or tag.since(*RENAMED_OVERRIDE_FROM)
    if not reads_it_early or not (sets_it_late or tag.between(BOOTSTRAPS_FROM, "3.10.0-0.19.0")):
        return True
    # Each run resets the stored fact from the presence of the bootstrap config.
    return bool(own.get("has_bootstrap_config") if rerun and sets_it_late else own.get("bootstrapped"))


class OpenShiftLayout(Layout):
    name = "openshift-ansible"
    node_units = ["atomic-openshift-node", "origin-node"]
    runtimes = ["docker", "crio"]
    components = ["api", "controllers", "etcd"]
    pod_prefix = "master-"
    config_dir = NODE_DIR
    node_configs = [NODE_DIR + "/node-config.yaml", NODE_DIR + "/bootstrap-node-config.yaml"]
    kubeconfig = "node.kubeconfig"
    bootstrap_kubeconfig = "bootstrap.kubeconfig"
    certificate_dir = NODE_DIR + "/certificates"
    manifest_dir = NODE_DIR + "/pods"
    master_certificates = [
        "/etc/origin/master/ca.crt",
        "/etc/origin/master/master.server.crt",
        "/etc/origin/master/master.etcd-client.crt",
        "/etc/origin/master/master.kubelet-client.crt",
        "/etc/etcd/server.crt",
        "/etc/etcd/peer.crt",
    ]
    admin_kubeconfig = "/etc/origin/master/admin.kubeconfig"
    clients = [["oc", "adm"], ["kubectl"]]
    environment_files = ["/etc/origin/master/master.env"]
    cloud_config_pattern = "/etc/origin/cloudprovider/%s.conf"

    def candidate_versions(self, version):
        # type: (str | None) -> list[tuple[str, str]]
        return candidates(version)

    def collect(self, machine, variables):
        # type: (Machine, dict[str, Any]) -> dict[str, Any]
        own = machine.attempt("stored facts", stored_facts, machine, "/etc/ansible/facts.d/openshift.fact") or {}
        return dict(
            own,
            sentinel=(machine.read(SENTINEL) or "").strip() or None,
            has_bootstrap_config=machine.exists(self.node_configs[1]),
            has_resolv_conf=machine.exists(NODE_DIR + "/resolv.conf"),
        )

    def kubelet_name(self, facts, variables, version=None):
        # type: (dict[str, Any], dict[str, Any], str | None) -> Name
        tag = Tag(version or NEWEST)
        provider = (facts.get("cloud") or {}).get("provider")
        imposed = cloud_name(facts)
        # Origin forced nodeName on every provider until 1.4, and OpenStack followed it until 1.5.
        if imposed and tag.since("3.5.0-1" if provider == "openstack" else "3.4.0-1"):
            return imposed
        planned = None
        sentinel = (facts.get("installer") or {}).get("sentinel")
        if not tag.since(BOOTSTRAPS_FROM):
            planned = self.installer_name(facts, variables, version)
        elif sentinel and tag.since(*RENAMED_OVERRIDE_FROM):
            planned = Name(sentinel.lower(), SENTINEL)
        elif provider == "azure" and tag.since("3.10.142-1", "3.11.110-1"):
            planned = _override(variables, tag)
        return base_name(facts, planned)

    def installer_name(self, facts, variables, version=None, master=True, rerun=True):
        # type: (dict[str, Any], dict[str, Any], str | None, bool, bool) -> Name
        tag = Tag(version or NEWEST)
        own = facts.get("installer") or {}
        override = _override(variables, tag)
        if override and tag.since(*RENAMED_OVERRIDE_FROM):
            return override
        cloud = facts.get("cloud") or {}
        # These tags fix the name before they first store the provider.
        knows_gce = own.get("cloud_provider") == "gce" or not tag.since(*RENAMED_OVERRIDE_FROM)
        if cloud.get("provider") == "gce" and knows_gce and tag.since("3.5.3-1"):
            return Name((cloud.get("metadata") or {}).get("installer_name"), "the GCE metadata")
        if _uses_kernel_hostname(own, tag, master, rerun):
            return Name(facts["names"]["raw_hostname"].lower(), "`hostname`")
        if not override and not rerun and own.get("hostname"):
            return Name(own["hostname"].lower(), "the facts that the last run stored")
        return override or common_hostname(facts, tag)
