import json
import threading

import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.host import cloud
from ansible_collections.nodedoctor.cluster.plugins.module_utils.host.machine import Machine

from lab import cloud_server

EC2, GCE = "/latest/meta-data/", "/computeMetadata/v1/instance/"


@pytest.mark.parametrize(
    ("provider", "served", "addresses", "names"),
    [
        ("openstack", {EC2 + "local-ipv4": "10.0.0.5", EC2 + "public-ipv4": "192.0.2.5"}, ["10.0.0.5", "192.0.2.5"], None),
        ("openstack", {EC2 + "local-ipv4": "10.0.0.5", EC2 + "public-ipv4": ""}, ["10.0.0.5"], None),
        ("aws", {EC2 + "local-hostname": "a.internal", EC2 + "public-hostname": "a.test", EC2 + "public-ipv4": "192.0.2.5"}, ["192.0.2.5"], ["a.internal", "a.test"]),
        ("aws", {EC2 + "local-hostname": "a.internal"}, [], ["a.internal"]),
        ("gce", {GCE + "hostname": "a.internal", GCE + "network-interfaces/0/access-configs/0/external-ip": "192.0.2.5"}, ["192.0.2.5"], ["a.internal"]),
    ],
)  # fmt: skip
def test_the_addresses_and_names_that_the_cloud_gives(tmp_path, provider, served, addresses, names):
    (tmp_path / "cloud.json").write_text(json.dumps({"metadata": {"127.0.0.1": served}}))
    machine = Machine()
    with cloud_server.Server("127.0.0.1", 0, tmp_path / "cloud.json", tmp_path / "log") as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        metadata = cloud.collect(machine, provider, None, False, {}, metadata_url=url)["metadata"]
        server.shutdown()
    assert (metadata["addresses"], metadata.get("names"), machine.unchecked) == (addresses, names, [])


def test_a_configs_secrets_and_the_units_are_learnt_and_not_kept(tmp_path):
    (tmp_path / "azure.json").write_text('{"aadClientSecret": "Zq8-one", "aadClientCertPassword": "Zq8-two"}')
    machine = Machine()
    facts = cloud.collect(machine, "azure", str(tmp_path / "azure.json"), True, {"OS_PASSWORD": "Zq8-three"})
    assert {"Zq8-one", "Zq8-two", "Zq8-three"} <= machine.secrets
    assert facts["variables"] == ["OS_PASSWORD"]
    assert "Zq8" not in json.dumps(facts)
