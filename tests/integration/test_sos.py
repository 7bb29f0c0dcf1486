"""Reports that the real sos makes on lab hosts."""

from concurrent.futures import ThreadPoolExecutor

from lab import openshift
from support import explain

# None of these asks a cloud, or touches the shared kernel. Nothing is uploaded.
PLUGINS = "host,date,logs,systemd,container_log"


def sos_report(host):
    host.run(f"mkdir /root/sos; sos report --batch --no-report --tmp-dir /root/sos --only-plugins {PLUGINS}")
    (archive,) = host.path("/root/sos").glob("sosreport-*.tar.xz")
    return archive.read_bytes()


def test_a_healthy_master_has_no_finding_and_a_sick_worker_its_cause(lab):
    master, worker = lab.boot(2)
    cluster = openshift.Cluster(master)
    cluster.install_master()
    cluster.install_node(worker, restart=8, kubeconfig=cluster.admin)
    worker.turn_swap_on()
    cluster.start_master()
    openshift.start(worker)
    openshift.wait_for_journal(worker, "with swap on")
    with ThreadPoolExecutor() as pool:
        healthy, sick = pool.map(sos_report, lab.hosts)

    alone, together = explain(healthy), explain(healthy, sick)

    assert (alone["findings"], alone["installer"]) == ([], "openshift-ansible")
    assert [(host["name"], host["roles"]) for host in together["hosts"]] == [
        (master.name, ["master", "node"]),
        (worker.name, ["node"]),
    ]
    assert [(finding["id"], finding["hosts"]) for finding in together["findings"]] == [("swap", [worker.name])]
    checks = alone["hosts"][0]["checks"]
    assert [checks[name] for name in ("service", "dns", "clock")] == ["ok", "unchecked", "unchecked"]
    # sos copies the manifests only on Red Hat's systems. The journal and the pods' logs are there.
    gaps = [gap["why"] for gap in alone["unchecked"] if gap["check"] == "logs"]
    assert gaps == ["the sos report does not hold /etc/origin/node/pods"]
    assert "input" not in {gap["check"] for gap in together["unchecked"]}
