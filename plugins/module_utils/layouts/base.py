"""What a host has to know about an installer: its units, paths and naming rule."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..host.machine import Machine


class Name:
    """A node name and where it comes from. The value is None when it cannot be known."""

    def __init__(self, value, origin, certain=True):
        # type: (str | None, str, bool) -> None
        self.value = value
        self.origin = origin
        self.certain = certain


def base_name(facts, planned=None):
    # type: (dict[str, Any], Name | None) -> Name
    """The kubelet's name before a cloud has its say. DNS and `hostname -f` play no part."""
    if facts.get("kubelet") is None:
        return Name(None, "the kubelet's settings could not be read")
    override = facts["kubelet"]["settings"].get("hostname-override")
    if override:
        return Name(override.strip().lower(), "the kubelet's hostname override")
    return planned or Name(facts["names"]["raw_hostname"].strip().lower(), "`hostname`")


def cloud_name(facts):
    # type: (dict[str, Any]) -> Name | None
    """The name that an in-tree cloud provider imposes, whatever the override says."""
    cloud = facts.get("cloud") or {}
    provider, metadata = cloud.get("provider"), cloud.get("metadata") or {}
    if provider == "vsphere":
        return Name(facts["names"]["raw_hostname"], "`hostname`, as the vSphere provider reads it")
    if provider not in ("aws", "openstack"):
        return None
    if not metadata.get("node_name"):
        return Name(None, "the %s metadata service gave no name" % provider)
    if provider == "aws":
        # The kubelet asks the EC2 API, which we have no credentials for.
        return Name(metadata["node_name"], "the EC2 private DNS name", certain=False)
    return Name(metadata["node_name"], "the OpenStack instance's name")


class Layout:
    name = ""
    node_units = []  # type: list[str]
    runtimes = []  # type: list[str]
    components = []  # type: list[str]
    pod_prefix = ""
    config_dir = ""
    node_configs = []  # type: list[str]
    kubeconfig = ""
    bootstrap_kubeconfig = ""
    certificate_dir = ""
    manifest_dir = ""
    master_certificates = []  # type: list[str]
    admin_kubeconfig = ""
    clients = []  # type: list[list[str]]
    environment_files = []  # type: list[str]
    cloud_config_pattern = ""
    asks_version = False

    def collect(self, machine, variables):
        # type: (Machine, dict[str, Any]) -> dict[str, Any]
        """Gather what only this installer cares about."""
        raise NotImplementedError

    def kubelet_name(self, facts, variables, version=None):
        # type: (dict[str, Any], dict[str, Any], str | None) -> Name
        raise NotImplementedError

    def installer_name(self, facts, variables, version=None, master=True, rerun=True):
        # type: (dict[str, Any], dict[str, Any], str | None, bool, bool) -> Name
        """The name that the next run will look for or, without `rerun`, the one that the last run did."""
        raise NotImplementedError

    def candidate_versions(self, version):
        # type: (str | None) -> list[tuple[str, str]]
        """The exact versions that this one could mean, each with a label. Raises ValueError for an impossible one."""
        return [(version or "", version or "")]

    def pod_names(self, components, node_name):
        # type: (list[str], str | None) -> list[str]
        return ["%s%s-%s" % (self.pod_prefix, part, node_name.lower()) for part in components] if node_name else []
