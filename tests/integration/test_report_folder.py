from lab.controllers import Controller


def test_a_folder_that_cannot_be_written_warns_and_keeps_the_verdict(lab):
    (host,) = lab.boot()
    controller = Controller(lab, "2.9").openshift([host])
    folder = str(controller.write("a-file", "") / "reports")
    host.add_unit("origin-node.service", "[Service]\nType=oneshot\nExecStart=/bin/false\n")
    start = {"systemd": {"name": "origin-node", "state": "restarted"}, "register": "node_start"}
    play = controller.write("play.yml", [{"hosts": "all", "gather_facts": False, "tasks": [start]}])

    for run, status, verdict in (
        (controller.preflight(nodedoctor_report_dir=folder), 0, "no error found"),
        (controller.intercepted(play, environment={"NODEDOCTOR_REPORT_DIR": folder}), 2, "the cause is undetermined"),
        (controller.diagnose(nodedoctor_report_dir=folder), 0, "the cause is undetermined"),
    ):
        assert (run.status, f"nodedoctor: {verdict}" in run.output) == (status, True), run
        assert "[WARNING]: nodedoctor: cannot write the report" in run.output
