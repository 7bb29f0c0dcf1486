from lab import runtimes
from lab.controllers import Controller
from lab.paths import OPT_ON_HOST


def test_docker_ce_on_cgroupfs_is_sound_for_an_older_kubeadm_and_not_for_todays(lab):
    older, newer = lab.boot(2)
    for host, version in ((older, "1.17"), (newer, "1.34")):
        # As Docker CE's packages leave it.
        host.write("/etc/containerd/config.toml", 'disabled_plugins = ["cri"]\n')
        host.add_unit("containerd.service", "[Service]\nType=notify\nExecStart=/usr/bin/containerd\n")
        host.run("systemctl start containerd; echo 1 >/proc/sys/net/ipv4/ip_forward")
        runtimes.install_docker(host, "cgroupfs")
        host.run(f"ln -s {OPT_ON_HOST}/kubernetes-{version}/bin/kube{{adm,let}} /usr/local/bin/")
    controller = Controller(lab, "2.9")

    sound = controller.kubeadm(
        [older], nodedoctor_ignore_preflight_errors="FileContent--proc-sys-net-bridge-bridge-nf-call-iptables"
    ).preflight()
    assert (sound.status, sound.findings()) == (0, set()), sound
    assert controller.kubeadm([newer]).preflight().findings() == {"runtime-down/no-cri"}
