from lab.controllers import Controller


def test_the_three_playbooks_run_under_ansible_navigator(lab):
    master, worker = lab.boot(2)
    worker.set_hostname("bad_name")
    controller = Controller(lab).openshift([master], [worker], nodedoctor_repair="start-limit")
    options = ["-i", controller.inventory, "--mode", "stdout", "--execution-environment", "false"]

    runs = {
        name: controller.run("ansible-navigator", "run", f"nodedoctor.cluster.{name}", *options, "--pae", "false")
        for name in ("preflight", "diagnose", "repair")
    }

    for run in runs.values():
        assert "ERROR hostname-invalid" in run.output, run
    assert (runs["preflight"].status, runs["diagnose"].status) == (2, 0)
    assert (controller.home / ".ansible/nodedoctor/latest/report.html").exists()
