"""Starts the mock cloud, and points hosts at it."""

import json
import sys
from pathlib import Path

from lab.network import HUB_ADDRESS
from lab.waiting import wait_for

URL = f"http://{HUB_ADDRESS}:5000"
PASSWORD = "planted-cloud-Passw0rd"
CONFIG = "/etc/origin/cloudprovider/openstack.conf"
KUBELET_FLAGS = f"--cloud-provider=openstack --cloud-config={CONFIG}"
OPENSTACK_METADATA = "/openstack/2012-08-10/meta_data.json"


def instance(name):
    return {"uuid": "00000000-0000-0000-0000-000000000000", "name": name, "hostname": f"{name}.novalocal"}


class Cloud:
    def __init__(self, lab):
        self._file, self._log = lab.state / "cloud.json", lab.state / "cloud.log"
        self._log.touch()
        self._settings = {}
        self.set(
            password=PASSWORD,
            region="RegionOne",
            servers=[host.name for host in lab.hosts],
            metadata={host.address: {OPENSTACK_METADATA: instance(host.name)} for host in lab.hosts},
        )
        hub = lab.network.hub
        server = Path(__file__).with_name("cloud_server.py")
        lab.spawn([*hub.enter, sys.executable, "-I", server, HUB_ADDRESS, "5000", self._file, self._log])
        wait_for("the mock cloud", lambda: ":5000" in hub.run("ss", "-lnt"), pause=0.05)

    def set(self, **settings):
        self._settings.update(settings)
        self._file.write_text(json.dumps(self._settings))

    def requests(self, method):
        return [line for line in self._log.read_text().splitlines() if line.startswith(method)]


def write_config(host, auth_url=f"{URL}/v3", password=PASSWORD, region="RegionOne"):
    """The search order keeps the kubelet from asking the real metadata address."""
    host.write(
        CONFIG,
        f"[Global]\nauth-url = {auth_url}\nusername = kube\npassword = {password}\ntenant-id = t1\n"
        f"domain-name = Default\nregion = {region}\n[Metadata]\nsearch-order = configDrive\n",
    )


def attach_config_drive(host, name):
    """This kernel cannot mount a config drive, so `blkid` and `mount` pretend to."""
    host.write("/run/lab/drive/openstack/2012-08-10/meta_data.json", json.dumps(instance(name)))
    host.write("/usr/local/bin/blkid", "#!/bin/sh\necho /dev/config-2\n", 0o755)
    host.write(
        "/usr/local/bin/mount",
        '#!/bin/bash\n[[ "$*" = */dev/config-2* ]] && set -- --bind /run/lab/drive "${@: -1}"\n'
        'exec /usr/bin/mount "$@"\n',
        0o755,
    )
