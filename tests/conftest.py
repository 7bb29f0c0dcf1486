import os
import sys

import pytest
from hypothesis import settings

from lab.controllers import CONTROLLERS, collections_path
from lab.lab import Lab
from lab.paths import why_no_lab

sys.path.insert(0, str(collections_path()))

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--record", metavar="ORIGIN", help="save what the lab's systemd prints, and where it is from")


def _lab():
    reason = why_no_lab()
    if reason:
        pytest.skip(reason)
    with Lab() as lab:
        yield lab
        assert lab.packets_aimed_outside() == 0


lab = pytest.fixture(_lab, name="lab")
class_lab = pytest.fixture(_lab, name="class_lab", scope="class")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A class shares one lab, so its tests stay on one worker. Any other test may go to any."""
    for item in items:
        if item.get_closest_marker("slow") and not os.environ.get("NODEDOCTOR_SLOW"):
            item.add_marker(pytest.mark.skip("set NODEDOCTOR_SLOW=1"))
        if item.cls and "lab" not in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group(item.cls.__name__))


@pytest.fixture(params=CONTROLLERS)
def controller_name(request):
    return request.param


@pytest.fixture(params=[CONTROLLERS[0], CONTROLLERS[-1]])
def oldest_or_newest(request):
    """For what the controller between them does as one of these does."""
    return request.param
