"""Secrets planted in every file, variable, command line and log that we read are in nothing that we print or save.

The node service and kubeadm are scripts that print the secrets and fail. What reads them is the real thing.
"""

import json
import random

import pytest
import yaml

from lab import cloud, pki
from lab.controllers import Controller
from secret_forms import FORMS, disguises, new_secret, planted

NODE_DIR = "/etc/origin/node"
AZURE = "/etc/origin/cloudprovider/azure.json"
KUBEADM_CONFIG = "/etc/kubernetes/kubeadm.yaml"
LAST_WORDS = "F0101 00:00:00.000000 1 server.go:1] unknown flag: --oddity"
TALKER = "#!/bin/sh\ncat /run/lab/words >&2\nsleep 0.3\nexit 1\n"


class Secrets(dict):
    """Makes a secret for each place, so that a failure says where it was."""

    def __init__(self):
        self._random = random.Random(0)
        self.lines = []
        for form in FORMS:
            line, found = planted(form, self._random)
            self.lines.append(line)
            self.update({f"a line: {form} ({number})": secret for number, secret in enumerate(found)})

    def __missing__(self, place):
        self[place] = new_secret(self._random)
        return self[place]

    def said_bare(self, *kinds):
        """With no name beside them, only knowing them can keep them out."""
        places = [place for place in self if place.startswith(kinds)]
        return [f"{LAST_WORDS} {form} is odd" for place in places for form in sorted(disguises(self[place]))]

    def leaked(self, *texts, folder=None):
        whole = "\n".join([*texts, *(path.read_text() for path in (folder.rglob("*.*") if folder else []))])
        places = sorted(place for place, secret in self.items() if any(form in whole for form in disguises(secret)))
        print("Leaked:", *places, sep="\n  ")
        return places


def variables(s):
    return {
        "nodedoctor_metadata_url": cloud.URL,
        "oreg_auth_user": "me",
        "oreg_auth_password": "{{ hidden }}",
        "hidden": s["variable, templated"],
        "openshift_https_proxy": f"http://me@example.com:{s['variable, proxy']}@10.77.0.1:3128",
        "https_proxy": f"http://me:{s['variable, other proxy']}@10.77.0.1:3128",
        "openshift_master_identity_providers": [{"name": "ldap", "bindPassword": s["variable, nested"]}],
        "openshift_master_htpasswd_users": {"admin": s["variable, table"]},
        "rhsub_activation_key": s["variable, activation key"],
        "kubeadm_extra_args": f"--v=2 --token {s['variable, flags']}",
    }


def plant_files(host, s, cloud_flags):
    """`known` marks the places whose values the host can know, and so keep out of its logs."""
    authority = pki.Authority()

    def kubeconfig(place):
        return authority.kubeconfig(f"https://me:{s[f'{place} URL']}@{host.name}:8443", {"token": s[place]})

    container = {
        "name": "api",
        "image": "localhost/a:1",
        "command": [
            "api",
            f"--etcd-servers=https://me:{s['manifest URL']}@10.77.0.1:2379",
            f"--token={s['known: manifest flag']}",
        ],
        "env": [{"name": "DB_PASSWORD", "value": s["known: manifest environment"]}],
    }
    manifest = yaml.safe_dump({"metadata": {"name": "master-api"}, "spec": {"containers": [container]}})
    config = f"staticPodURL: https://a/?sig={s['config URL']}\nstaticPodURLHeader:\n  X-Odd: [{s['config header']}]\n"
    environment = (
        f"OPTIONS=--bootstrap-kubeconfig={NODE_DIR}/bootstrap.kubeconfig --token={s['known: command line']} "
        f"--odd={s['unnamed flag']} {cloud_flags}\n"
        f"HTTPS_PROXY=http://me:{s['known: proxy in an environment file']}@10.77.0.1:3128\n"
        f"NO_PROXY=10.77.0.1\nAWS_SECRET_ACCESS_KEY={s['known: environment file']}\nODD={s['unnamed variable']}\n"
    )
    files = {
        "/etc/sysconfig/origin-node": environment,
        f"{NODE_DIR}/node-config.yaml": config,
        f"{NODE_DIR}/node.kubeconfig": kubeconfig("known: kubeconfig"),
        f"{NODE_DIR}/bootstrap.kubeconfig": kubeconfig("known: bootstrap kubeconfig"),
        f"{NODE_DIR}/pods/api.yaml": manifest,
        "/etc/origin/master/admin.kubeconfig": kubeconfig("admin's kubeconfig"),
        "/etc/ansible/facts.d/openshift.fact": json.dumps({"master": {"session_secrets": [s["stored facts"]]}}),
        "/etc/containerd/config.toml": f'[plugins.cri.registry.configs.a.auth]\npassword = "{s["containerd"]}"\n',
        "/etc/sysconfig/network-scripts/ifcfg-eth0": f"IEEE_8021X_PASSWORD={s['ifcfg']}\n",
        "/etc/hosts": f"127.0.0.1 localhost\n{host.address} {host.name} # root is {s['comment in /etc/hosts']}\n",
        "/var/lib/kubelet/config.yaml": config,
        "/etc/kubernetes/manifests/kube-apiserver.yaml": manifest,
        KUBEADM_CONFIG: f"bootstrapTokens:\n- token: {s['kubeadm config']}\ncertificateKey: {s['kubeadm key']}\n",
    }
    for path, text in files.items():
        host.write(path, text)
    for program in ("openshift-node", "kubeadm"):
        host.write(f"/usr/local/bin/{program}", TALKER, 0o755)
    refusal = f"error: cannot reach https://me:{s['client error']}@{host.name}:8443"
    host.write("/usr/local/bin/oc", f"#!/bin/sh\necho '{refusal}' >&2\nexit 1\n", 0o755)
    host.add_unit(
        "origin-node.service",
        f"[Service]\nType=notify\nEnvironment=OS_PASSWORD={s['known: unit']}\nEnvironmentFile=/etc/sysconfig/origin-node\n"
        "ExecStart=/usr/local/bin/openshift-node $OPTIONS\nSyslogIdentifier=origin-node\n",
    )


def play(task):
    return [{"hosts": "all", "gather_facts": False, "tasks": [task]}]


class TestSecrets:
    @pytest.fixture(scope="class")
    @classmethod
    def secrets(cls, class_lab):
        master, node = class_lab.boot(2)
        s = Secrets()
        variables(s)
        cloud.Cloud(class_lab).set(password=s["OpenStack"])
        cloud.write_config(master, password=s["OpenStack"])
        node.write(
            AZURE, json.dumps({"aadClientSecret": s["Azure"], "aadClientCertPassword": s["Azure's certificate"]})
        )
        for host, own, flags in (
            (master, "OpenStack", cloud.KUBELET_FLAGS),
            (node, "Azure", f"--cloud-provider=azure --cloud-config={AZURE}"),
        ):
            plant_files(host, s, flags)
            words = [*s.lines, *s.said_bare("known", own), LAST_WORDS]
            host.write(f"/var/log/pods/kube-system_master-api-{host.name}_1/api/0.log", "\n".join(words[-110:]) + "\n")
            host.write("/run/lab/words", "\n".join([*s.said_bare("variable"), *words]) + "\n")
            assert not host.succeeds("systemctl start origin-node")
        return s

    @pytest.fixture
    def controller(self, class_lab, secrets):
        return lambda name: Controller(class_lab, name).openshift(
            class_lab.hosts[:1], class_lab.hosts[1:], **variables(secrets)
        )

    def test_diagnose(self, controller, secrets, oldest_or_newest):
        run = controller(oldest_or_newest).diagnose(
            "-vvv", nodedoctor_set_stats=True, environment={"ANSIBLE_SHOW_CUSTOM_STATS": "1"}
        )
        assert secrets.leaked(run.output, folder=run.folder) == []
        assert "unknown-flag" in run.causes()
        assert "curl -u REDACTED https://a/" in (run.folder / "evidence.json").read_text()

    def test_preflight(self, controller, secrets, class_lab):
        kubeadm = Controller(class_lab).kubeadm(
            class_lab.hosts[:1], nodedoctor_kubeadm_config=KUBEADM_CONFIG, **variables(secrets)
        )
        for run in (controller("2.9").preflight("-vvv"), kubeadm.preflight("-vvv")):
            assert secrets.leaked(run.output, folder=run.folder) == []
            assert run.report["hosts"][0]["names"]["hostname"] == "h1.lab.test"

    def test_repair(self, controller, secrets):
        run = controller("2.9").repair(
            "-vvv", "--check", "--diff", nodedoctor_repair="start-limit,csr-pending,hostname-mismatch"
        )
        assert secrets.leaked(run.output, folder=run.folder) == []
        assert "unknown-flag" in run.causes()

    @pytest.mark.parametrize("more", ["", "evidence=true"])
    def test_node_facts(self, controller, secrets, more):
        options = f"gather_subset=all,logs,cluster role=master metadata_url={cloud.URL} {more}"
        one = controller("2.9")
        run = one.run(
            "ansible", "all", "-i", one.inventory, "-vvv", "-m", "nodedoctor.cluster.node_facts", "-a", options
        )
        # A host cannot know the inventory's secrets, and by itself the module has no controller's side.
        assert [place for place in secrets.leaked(run.output) if not (more and place.startswith("variable"))] == []
        assert (run.status, "origin-node" in run.output) == (0, True), run

    def test_the_callback_on_a_failed_start(self, controller, secrets, oldest_or_newest):
        one = controller(oldest_or_newest)
        start = {"name": "Start", "systemd": {"name": "origin-node", "state": "restarted"}, "register": "node_start"}
        run = one.intercepted(one.write("play.yml", play(start)), "-vvv", environment={"NODEDOCTOR_WAIT": "5"})
        assert secrets.leaked(run.output, folder=run.folder) == []
        assert "unknown-flag" in run.causes()

    def test_the_callback_on_a_task_that_prints_secrets(self, secrets, class_lab):
        master = class_lab.hosts[0]
        master.write("/usr/local/bin/kubeadm", TALKER.replace("words", "other-words"), 0o755)
        master.write("/run/lab/other-words", "\n".join([*secrets.lines, *secrets.said_bare("variable")]) + "\n")
        one = Controller(class_lab).kubeadm([master], **variables(secrets))
        run = one.intercepted(one.write("play.yml", play({"command": "kubeadm init"})))
        ours = [line for line in run.output.splitlines() if not line.startswith("fatal: ")]  # that is Ansible's own
        assert secrets.leaked(*ours, folder=run.folder) == []
        assert "unknown-flag" in run.causes()
