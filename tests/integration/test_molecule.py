import pytest

from lab.controllers import Controller
from lab.paths import REPO


@pytest.mark.parametrize("scenario", sorted(path.parent.name for path in REPO.glob("molecule/*/molecule.yml")))
def test_scenario(lab, scenario):
    master, worker = lab.boot(2)
    controller = Controller(lab).openshift([master], [worker])
    command = f"cd {REPO} && molecule --base-config .config/molecule/config.yml test --scenario-name {scenario}"
    run = controller.run("sh", "-c", command, environment={"LAB_INVENTORY": str(controller.inventory)})
    assert run.status == 0, run
    assert " passed" in run.output, run
