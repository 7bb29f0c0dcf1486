"""Faults of a host on which openshift-ansible has yet to run."""

from lab import faults, openshift, pki, runtimes


def leftover_certificate(host):
    authority = pki.Authority()
    kubeconfig = authority.kubeconfig(
        "https://h1.lab.test:8443", authority.user("system:node:old-name", "system:nodes")
    )
    host.write(f"{openshift.NODE_DIR}/node.kubeconfig", kubeconfig)


def expired_certificate(host):
    pem = "".join(pki.Authority().issue(f"system:node:{host.name}", "system:nodes", days=(-9, -2)))
    host.write(f"{openshift.NODE_DIR}/certificates/kubelet-client-current.pem", pem)


def unknown_to_the_resolver(host):
    host.set_hostname("nowhere.lab.test")
    host.run("sed -i s/myhostname// /etc/nsswitch.conf")


def mended_by_the_installer(host):
    host.turn_swap_on()
    host.set_hostname(host.short_name)


def append(path, line):
    return lambda host: host.run(f"echo '{line}' >>{path}")


def write(path, text):
    return lambda host: host.write(path, text)


# Each fault gets a host of its own, with the errors and the warnings that it should bring.
FAULTS = {
    "healthy": (lambda host: None, set(), set()),
    "mended by the installer": (mended_by_the_installer, set(), set()),
    "underscore": (lambda host: host.set_hostname("my_node"), {"hostname-invalid/name"}, {"dns-resolution/hosts-only"}),
    "localhost": (lambda host: host.set_hostname("localhost.localdomain"), {"hostname-invalid/name"}, set()),
    "twin 1": (lambda host: host.set_hostname("twin"), {"hostname-duplicate/name"}, {"dns-resolution/hosts-only"}),
    "twin 2": (lambda host: host.set_hostname("twin"), {"hostname-duplicate/name"}, {"dns-resolution/hosts-only"}),
    "leftover certificate": (leftover_certificate, {"hostname-mismatch/certificate"}, set()),
    "expired certificate": (expired_certificate, {"cert-expired/file"}, set()),
    "own name unknown": (unknown_to_the_resolver, {"dns-resolution/unknown"}, set()),
    "own name on loopback": (
        lambda host: host.write("/etc/hosts", f"127.0.1.1 {host.name}\n"),
        {"dns-resolution/loopback"},
        set(),
    ),
    "stale master address": (append("/etc/hosts", "10.77.0.200 h1.lab.test"), {"dns-resolution/disagrees"}, set()),
    "only in /etc/hosts": (
        lambda host: host.lab.network.set_record(host.name, None),
        set(),
        {"dns-resolution/hosts-only"},
    ),
    "wildcard": (append("/etc/resolv.conf", "search lab.test wild.test"), set(), {"dns-resolution/wildcard"}),
    "resolv.conf from Windows": (
        write("/etc/resolv.conf", "nameserver 10.77.0.1\r\n"),
        {"dns-resolution/no-nameserver", "dns-resolution/unknown"},
        {"dns-resolution/file", "dns-resolution/hosts-only"},
    ),
    "no NetworkManager": (
        lambda host: host.run("systemctl stop NetworkManager"),
        {"networkmanager-missing/stopped"},
        set(),
    ),
    "unmanaged": (
        lambda host: host.run("nmcli device set eth0 managed no"),
        {"networkmanager-missing/unmanaged"},
        set(),
    ),
    "no default route": (lambda host: host.run("ip route del default"), {"networkmanager-missing/no-route"}, set()),
    "PEERDNS": (
        write("/etc/sysconfig/network-scripts/ifcfg-eth0", 'PEERDNS="no"\n'),
        set(),
        {"networkmanager-missing/peerdns"},
    ),
    "port": (lambda host: faults.hold_port(host, 10250), {"port-in-use/held"}, set()),
    "a master's port, on a worker": (lambda host: faults.hold_port(host, 8443), set(), set()),
    "clock": (lambda host: host.shift_clock(-3600), {"clock-skew/offset"}, set()),
    "proxy": (write("/etc/environment", "https_proxy=http://proxy.lab.test:3128\n"), {"proxy/setting"}, set()),
    "proxy bypassed": (
        write("/etc/environment", "https_proxy=http://proxy.lab.test:3128\nno_proxy=.lab.test\n"),
        set(),
        set(),
    ),
    "cgroup driver": (lambda host: runtimes.install_docker(host, "cgroupfs"), {"cgroup-driver/differ"}, set()),
    "masked runtime": (lambda host: host.run("systemctl mask docker"), {"runtime-down/masked"}, set()),
    "broken node config": (
        write(f"{openshift.NODE_DIR}/node-config.yaml", "a: [1\nb: 2\n"),
        {"config-invalid/syntax"},
        set(),
    ),
}
