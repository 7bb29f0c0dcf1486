"""Masters behind haproxy, with etcd as a service on hosts of its own."""

from lab import openshift
from lab.openshift import MASTER_DIR
from lab.paths import OPT_ON_HOST
from lab.waiting import wait_for

ETCD_UNIT = f"""[Service]
Type=notify
EnvironmentFile=/etc/etcd/etcd.conf
ExecStart={OPT_ON_HOST}/etcd/bin/etcd
TimeoutStartSec=0
TimeoutStopSec=3
"""
ETCDCTL = f"{OPT_ON_HOST}/etcd/bin/etcdctl --cacert=/etc/etcd/ca.crt --cert=/etc/etcd/peer.crt --key=/etc/etcd/peer.key"


def install_etcd(authority, hosts):
    for host in hosts:
        certificate, key = authority.issue(host.name, names=[host.name, host.address, "127.0.0.1"])
        for name, content in {"ca.crt": authority.certificate, "peer.crt": certificate, "peer.key": key}.items():
            host.write(f"/etc/etcd/{name}", content, 0o600)
        files = {"CERT_FILE": "peer.crt", "KEY_FILE": "peer.key", "TRUSTED_CA_FILE": "ca.crt"}
        settings = {
            "NAME": host.name,
            "DATA_DIR": "/var/lib/etcd",
            "LISTEN_CLIENT_URLS": f"https://{host.address}:2379,https://127.0.0.1:2379",
            "ADVERTISE_CLIENT_URLS": f"https://{host.address}:2379",
            "LISTEN_PEER_URLS": f"https://{host.address}:2380",
            "INITIAL_ADVERTISE_PEER_URLS": f"https://{host.address}:2380",
            "INITIAL_CLUSTER": ",".join(f"{one.name}=https://{one.address}:2380" for one in hosts),
            "HEARTBEAT_INTERVAL": 500,
            "ELECTION_TIMEOUT": 2500,
            **{f"{side}CLIENT_CERT_AUTH": "true" for side in ("", "PEER_")},
            **{side + name: f"/etc/etcd/{file}" for side in ("", "PEER_") for name, file in files.items()},
        }
        host.write("/etc/etcd/etcd.conf", "".join(f"ETCD_{name}={value}\n" for name, value in settings.items()))
        host.add_unit("etcd.service", ETCD_UNIT)
        host.run("systemctl start --no-block etcd")


def run_balancer(host, masters, port=8443):
    """Start haproxy, or restart it with these masters."""
    servers = "".join(f"  server {one.short_name} {one.address}:{port} check inter 1s rise 1\n" for one in masters)
    timeouts = "".join(f"  timeout {name} 300s\n" for name in ("connect", "client", "server"))
    host.write(
        "/etc/haproxy/haproxy.cfg", f"global\n  maxconn 400\nlisten api\n  mode tcp\n  bind :8443\n{timeouts}{servers}"
    )
    host.add_unit("haproxy.service", "[Service]\nExecStart=/usr/sbin/haproxy -db -f /etc/haproxy/haproxy.cfg\n")
    host.run("systemctl restart haproxy")
    wait_for("haproxy", lambda: host.run("ss -Hlnt 'sport = :8443'"))


def install(balancer, masters, etcd_hosts):
    cluster = openshift.Cluster(masters[0], balancer=balancer)
    install_etcd(cluster.authority, etcd_hosts)
    cluster.etcd_flags = (
        f"--etcd-servers={','.join(f'https://{host.address}:2379' for host in etcd_hosts)} "
        f"--etcd-cafile={MASTER_DIR}/ca.crt --etcd-certfile={MASTER_DIR}/master.server.crt "
        f"--etcd-keyfile={MASTER_DIR}/master.server.key"
    )
    for master in masters:
        cluster.install_master(master)
    run_balancer(balancer, masters)
    return cluster
