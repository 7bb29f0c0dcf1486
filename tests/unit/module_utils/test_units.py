import time

import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.host import containers
from ansible_collections.nodedoctor.cluster.plugins.module_utils.host.machine import Machine, TimedOut, Unavailable
from ansible_collections.nodedoctor.cluster.plugins.module_utils.layouts.registry import LAYOUTS
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers import condensing, kubelet_config


@pytest.mark.parametrize(
    "config",
    [
        "nodeName: a\nkubeletArguments:\n  cloud-provider:\n  - aws\n",
        "\ufeffnodeName: 'a' # note\r\nkubeletArguments:\r\n  cloud-provider: [\"aws\"]\r\n",
        'nodeName: ""\n#nodeName: b\nkubeletArguments:\n  hostname-override:\n    - "a"\n  cloud-provider:\n\n    - aws\n',
    ],
)
def test_node_configs_as_people_save_them(config):
    assert kubelet_config.settings_in(config) == {"hostname-override": "a", "cloud-provider": "aws"}


def test_a_flag_dump_and_a_flood_do_not_push_out_the_fatal_line():
    fatal = "F0101 00:00:01.000000 7 server.go:1] the reason"
    flags = [f"I0101 00:00:00.000000 7 flags.go:33] FLAG: --{'x' * n}" for n in range(900)]
    chatter = [f"I0101 00:00:02.000000 8 a.go:1] syncing {'y' * n}" for n in range(900)]
    kept = condensing.condense([fatal, *flags, *chatter, *["W0101 00:00:03.000000 8 cni.go:1] no networks"] * 900])
    assert kept[0] == fatal
    assert len(kept) == condensing.LINES_KEPT


def test_container_logs_of_cri_o_and_of_dockers_json_files(tmp_path, monkeypatch):
    old, new = tmp_path / "pods/0123abcd/api/0.log", tmp_path / "pods/kube-system_master-etcd-m1_uid/etcd/3.log"
    for path, line in ((old, '{"log":"from docker\\n","time":"T"}'), (new, "T stderr F from cri-o")):
        path.parent.mkdir(parents=True)
        path.write_text(line + "\n")
    (tmp_path / "links").mkdir()
    (tmp_path / "links/master-api-m1_kube-system_api-0123.log").symlink_to(old)
    monkeypatch.setattr(containers, "POD_LOGS", str(tmp_path / "pods"))
    monkeypatch.setattr(containers, "CONTAINER_LINKS", str(tmp_path / "links"))
    found = containers.logs(Machine(), LAYOUTS["openshift-ansible"], docker_runs=False)
    assert found == {"master-api-m1": ["T from docker"], "master-etcd-m1": ["T stderr F from cri-o"]}


def test_a_command_that_hangs_is_ended_with_its_children(tmp_path):
    with pytest.raises(TimedOut):
        Machine(timeout=0.3).run(["sh", "-c", f"(sleep 1; touch {tmp_path}/survived) & wait"])
    time.sleep(1.2)
    assert not (tmp_path / "survived").exists()


def test_a_missing_program_is_named():
    with pytest.raises(Unavailable, match="`no-such-program` is not installed"):
        Machine().run(["no-such-program"])
