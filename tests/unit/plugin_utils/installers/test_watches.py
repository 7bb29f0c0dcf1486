import pytest
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.installers.kubeadm import watches as kubeadm
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.installers.kubespray import watches as kubespray
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.installers.openshift import watches as openshift
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.installers.watch import Call


def kinds(module, task="", register="", **arguments):
    call = Call(module, task, register.split(), arguments)
    return {watch.kind for one in (kubeadm, kubespray, openshift) for watch in one.WATCHES if watch.matches(call)}


@pytest.mark.parametrize(
    ("command", "verb"),
    [
        ("timeout -k 300s 300s /usr/local/bin/kubeadm init --config=a.yml", "init"),
        ("echo joining && kubeadm --v=5 join 10.0.0.1:6443 | grep -v token", "join"),
        ("timeout -k 600s 600s /opt/kubeadm upgrade apply -y v1.34.3", "upgrade"),
        ("kubeadm upgrade node --config=a.yml", "upgrade"),
        ("kubeadm --kubeconfig /x \\\n    init", "init"),
        ("['/usr/bin/kubeadm', 'join', '--config=a.yml']", "join"),
        ("[u'kubeadm', u'upgrade', u'node']", "upgrade"),
        ("kubeadm config images pull --config /etc/kubernetes/kubeadm-init.yaml", None),
        ("test -f /root/kubeadm-join.done", None),
        ("kubeadm --v=5 config print init-defaults", None),
        ("kubeadm upgrade plan", None),
        ("kubeadm upgrade node phase kubelet-config", None),
        ("kubeadm init phase upload-certs", None),
        ("kubeadm token create --print-join-command", None),
        ("grep -s 'kubeadm join' /root/init.log", None),
    ],
)
def test_which_commands_run_kubeadm(command, verb):
    assert kubeadm.kubeadm_verb(Call("shell", "", [], {"cmd": command})) == verb


@pytest.mark.parametrize("unit", ["origin-node", "atomic-openshift-node.service", "kubelet"])
def test_a_start_is_known_by_its_unit_and_state(unit):
    assert kinds("service", name=unit, state="restarted") == kinds("systemd", unit=unit, state="started") == {"start"}
    assert kinds("service", register="node_start", name=unit, state="stopped") == set()
    assert kinds("service", register="node_start", name=unit + "-dep", state="started") == set()


def test_a_common_register_is_not_enough():
    assert kinds("uri", "Wait for the apiserver", "result", url="https://a:6443/healthz") == {"api"}
    assert kinds("uri", "Wait for etcd", "result", url="https://a:2379/health") == set()
    assert kinds("async_status", "Check status of node service", "job_result") == {"long-wait"}
    assert kinds("async_status", "Check status of node image pre-pull", "job_result") == set()
