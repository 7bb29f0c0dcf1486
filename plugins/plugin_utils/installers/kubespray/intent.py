"""What Kubespray will ask of a host and of its inventory: its asserts, from v2.8 to v2.31."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ....module_utils.parsers.addresses import host_and_port
from ....module_utils.text import as_text, version_numbers
from ..kubeadm.intent import minimums as kubeadms_minimums
from ..planning import ERROR, WARNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....module_utils.model.probes import Intent, Minimum, Overlay
    from ...checks.case import Host
    from ..planning import Planning

MASTER_GROUPS = ["kube_control_plane", "kube-master"]
# Each of these has all the values that any release takes.
CHOICES = {
    "kube_network_plugin": "calico canal cilium cloud cni contiv custom_cni flannel kube-ovn kube-router macvlan none "
    "ovn4nfv weave",
    "dns_mode": "coredns coredns_dual dnsmasq_kubedns kubedns manual none",
    "kube_proxy_mode": "iptables ipvs nftables",
    "resolvconf_mode": "docker_dns host_resolvconf none",
    "container_manager": "containerd crio docker",
}
REAL_SWITCHES = ("download_run_once", "download_always_pull", "helm_enabled", "openstack_lbaas_enabled")
# By the ID of os-release. Ansible, whose names Kubespray goes by, takes some others for one of these.
DISTRIBUTIONS = (
    "almalinux amzn centos clear-linux-os coreos debian fedora flatcar kylin ol openeuler opensuse opensuse-leap "
    "opensuse-tumbleweed rhel rocky sles ubuntu uos"
)
ARCHITECTURES = "aarch64 armv7l ppc64le x86_64"
OWN_ADDRESSES = ("calico", "canal", "cilium", "flannel", "kube-ovn", "kube-router", "weave")
VXLAN_OVERHEAD, IPIP_OVERHEAD = 50, 20
CALICO_VXLAN_FROM, KUBEADM_GATES_FROM = (2, 19), (2, 27)


def _since(planning, first):
    # type: (Planning, tuple[int, int]) -> str | None
    """An error where the release is known to make the check, and a warning where the release is not known."""
    version = version_numbers(planning.version)
    return ERROR if version >= first else None if version else WARNING


def _asserts(planning):
    # type: (Planning) -> None
    """Those that ignore_assert_errors turns off."""
    variables = planning.variables
    if not planning.members(*MASTER_GROUPS):
        planning.refuse("The group kube_control_plane", "is empty", "Put at least one host in it")
    members = len(planning.members("etcd"))
    by_kubeadm = variables.text("etcd_deployment_type") == "kubeadm" or variables.switch("etcd_kubeadm_enabled", False)
    if not members and not by_kubeadm:
        fix = "Put one, three or five hosts in it, or set etcd_deployment_type to kubeadm"
        planning.refuse("The group etcd", "is empty", fix)
    elif members and not members % 2:
        planning.refuse("The group etcd", "has %d hosts, an even number" % members, "Add a host to it, or take one out")
    for name in REAL_SWITCHES:
        value = variables.value(name)
        if value is not None and not isinstance(value, bool):
            fix = "Set it to true or false in YAML, or with -e '{\"%s\": true}'" % name
            # Before Ansible 2.19, a template turns the words True and False back into switches.
            severity = WARNING if as_text(value) in ("True", "False") else ERROR
            planning.refuse(name, "is text, and not a switch", fix, severity)
    pods, prefix = planning.number("kubelet_max_pods", 110), planning.number("kube_network_node_prefix", 24)
    plugin = planning.setting("kube_network_plugin", "calico")
    if pods and prefix and prefix <= 32 and plugin not in ("calico", "none", None) and pods > 2 ** (32 - prefix) - 2:
        problem = "is %d, more than a node's /%d has addresses for" % (pods, prefix)
        if planning.host.is_node and variables.switch("ipv4_stack", True):
            planning.refuse("kubelet_max_pods", problem, "Lower it, or kube_network_node_prefix")
    provider = variables.text("cloud_provider")
    if provider and provider != "external":
        fix = "Set it to external, and name the cloud in external_cloud_provider"
        planning.refuse(
            "cloud_provider", "is %s, which recent releases refuse" % provider, fix, _since(planning, (2, 31))
        )


def _refusals(planning):
    # type: (Planning) -> None
    variables = planning.variables
    for name, choices in sorted(CHOICES.items()):
        value = variables.text(name)
        if value and value not in choices.split():
            is_new = version_numbers(planning.version) > (2, 31, 99)
            fix = "Set it to one of those that your release has of: " + ", ".join(choices.split())
            planning.refuse(name, "is %s, which Kubespray does not know" % value, fix, WARNING if is_new else ERROR)
    if variables.switch("download_localhost", False) and not variables.switch("download_run_once", False):
        planning.refuse("download_localhost", "is on without download_run_once", "Set download_run_once to true")
    runtime = variables.text("container_manager")
    if runtime == "docker" and variables.switch("kata_containers_enabled", False):
        planning.refuse("kata_containers_enabled", "does not work with Docker", "Use containerd or crio")
    if runtime not in (None, "containerd") and variables.switch("gvisor_enabled", False):
        planning.refuse("gvisor_enabled", "works only with containerd", "Set container_manager to containerd")
    if variables.has("kubelet_static_pod_path") and version_numbers(planning.version)[:2] == (2, 31):
        planning.refuse("kubelet_static_pod_path", "was removed in v2.31", "Remove it from the inventory")


def _overlay(planning, plugin):
    # type: (Planning, str | None) -> Overlay | None
    text = planning.variables.text
    if plugin == "flannel" and planning.setting("flannel_backend_type", "vxlan") == "vxlan":
        port = planning.number("flannel_vxlan_port", 8472)
        return {"port": port, "overhead": VXLAN_OVERHEAD, "mtu": None, "variable": ""}
    if plugin == "cilium" and planning.setting("cilium_tunnel_mode", "vxlan") == "vxlan":
        # Cilium takes the overhead off cilium_mtu itself.
        return {"port": 8472, "overhead": 0, "mtu": planning.number("cilium_mtu", 0) or None, "variable": "cilium_mtu"}
    if plugin != "calico" or planning.variables.switch("calico_wireguard_enabled", False):
        return None
    is_vxlan_by_default = not () < version_numbers(planning.version) < CALICO_VXLAN_FROM
    mode = text("calico_vxlan_mode") or ("Always" if is_vxlan_by_default else None)
    is_ipip = text("calico_ipip_mode") == "Always"
    if (is_ipip or text("calico_network_backend") not in (None, "vxlan")) and not text("calico_vxlan_mode"):
        mode = None
    variable = "calico_veth_mtu" if text("calico_veth_mtu") and text("calico_mtu") else "calico_mtu"
    return {
        "port": planning.number("calico_vxlan_port", 4789) if mode == "Always" else None,
        "overhead": VXLAN_OVERHEAD if mode == "Always" else IPIP_OVERHEAD if is_ipip else 0,
        "mtu": planning.number(variable, 0) or None,
        "variable": variable,
    }


def _minimums(planning, asserts):
    # type: (Planning, bool) -> list[Minimum]
    host, found = planning.host, []  # type: tuple[Host, list[Minimum]]
    is_worker = host.name in planning.members("kube_node", "kube-node")
    for applies, name, default in ((host.is_master, "master", 1500), (is_worker, "node", 1024)):
        variable = "minimal_%s_memory_mb" % name
        amount = planning.number(variable, default)
        if asserts and applies and amount:
            found.append({"resource": "memory", "amount": amount, "severity": ERROR, "switch": "lower " + variable})
    severity = _since(planning, KUBEADM_GATES_FROM)  # earlier releases have kubeadm ignore every check
    ignored = [name.lower() for name in planning.variables.words("kubeadm_ignore_preflight_errors")]
    if host.is_master and severity and "all" not in ignored:
        known = (1, 29) if severity == ERROR else ()
        found += kubeadms_minimums(known, ignored.__contains__, "add %s to kubeadm_ignore_preflight_errors")
    return found


def _platform(planning, plugin, found):
    # type: (Planning, str | None, Intent) -> None
    found["needs_systemd"] = True
    found["architectures"] = ARCHITECTURES.split()
    if not planning.variables.switch("allow_unsupported_distribution_setup", False):
        found["distributions"] = DISTRIBUTIONS.split()
    if planning.variables.text("kube_proxy_mode") == "nftables":
        found["kernel"] = {"oldest": "5.13", "variable": "kube_proxy_mode"}
    elif plugin == "cilium":
        found["kernel"] = {"oldest": "4.9.17", "variable": "kube_network_plugin"}


def _balancer(planning, api_port):
    # type: (Planning, int) -> str | None
    balancer = planning.variables.value("loadbalancer_apiserver")
    if not isinstance(balancer, dict):
        return None
    name = as_text(balancer.get("address") or planning.host.variables.get("endpoint") or "")
    port = balancer.get("port") or api_port
    return host_and_port(("[%s]:%s" if ":" in name else "%s:%s") % (name, port), api_port) if name else None


def intent(planning):
    # type: (Planning) -> Intent
    variables, host = planning.variables, planning.host
    asserts = not variables.switch("ignore_assert_errors", False)
    plugin = planning.setting("kube_network_plugin", "calico")
    _refusals(planning)
    if asserts:
        _asserts(planning)
    own, access = variables.text("ip"), variables.text("access_ip")
    has_ipv4 = variables.switch("ipv4_stack", True)
    api_port = host.variables.get("api_port", 6443)
    found = {
        "claims": [{"variable": "ip", "address": own, "severity": ERROR if asserts else WARNING}] if own else [],
        "address": (access or own or planning.default_address) if has_ipv4 else variables.text("ip6"),
        "address_variable": ("access_ip" if access else "ip" if own else "") if has_ipv4 else "ip6",
        "address_is_a_guess": not access and bool({"ip", "access_ip"}.intersection(variables.unreadable)),
        "ranges": [],
        "hands_out_ranges": plugin in OWN_ADDRESSES,
        "makes_docker_bridge": variables.text("container_manager") == "docker",
        "overlay": _overlay(planning, plugin),
        "overlay_is_a_guess": plugin == "calico" and not (planning.version or variables.text("calico_vxlan_mode")),
        "api_port": api_port,
        "balancer": _balancer(planning, api_port),
        "makes_balancer": variables.switch("kube_vip_enabled", False),
        "runs_etcd": "etcd" in host.roles,
        "calls_etcd": host.is_master,
        "minimums": _minimums(planning, asserts),
        "needs_root": True,
    }  # type: Intent
    for kind, name, default in (
        ("pod", "kube_pods_subnet", "10.233.64.0/18"),
        ("service", "kube_service_addresses", "10.233.0.0/18"),
    ):
        if has_ipv4:
            found["ranges"] += planning.ranges(kind, name, planning.setting(name, default))
        if variables.switch("ipv6_stack", variables.switch("enable_dual_stack_networks", False)):
            found["ranges"] += planning.ranges(kind, name + "_ipv6", variables.text(name + "_ipv6"))
    if plugin != "calico":  # which hands out blocks of its own size
        found["node_prefix"] = planning.number("kube_network_node_prefix", 24)
        found["counts_nodes"] = _since(planning, (2, 19)) == ERROR or plugin == "flannel"
    if asserts:
        _platform(planning, plugin, found)
    return found
