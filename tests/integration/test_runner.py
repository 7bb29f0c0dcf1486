import json

from lab.controllers import Controller, playbook


def test_under_ansible_runner_the_report_comes_back_as_an_artifact(lab):
    (host,) = lab.boot()
    host.set_hostname("bad_name")
    controller = Controller(lab).openshift([host], nodedoctor_set_stats=True)
    controller.write("job/project/site.yml", [{"import_playbook": str(playbook("diagnose"))}])

    run = controller.run("ansible-runner", "run", "job", "-p", "site.yml", "--inventory", controller.inventory)

    assert run.status == 0, run
    assert "ERROR hostname-invalid" in run.output
    events = [json.loads(path.read_text()) for path in controller.home.glob("job/artifacts/*/job_events/*.json")]
    (stats,) = [event["event_data"] for event in events if event["event"] == "playbook_on_stats"]
    assert stats["artifact_data"]["nodedoctor"]["cause"] == "hostname-invalid"
