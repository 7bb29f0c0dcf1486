"""Debian's Keystone or Nova on SQLite, filled with what the mock holds. It runs in the root of install-openstack.

Usage: cloud_real_server.py keystone|nova FOLDER. The folder holds settings.json, and gets the databases.
"""

import json
import os
import sys
from pathlib import Path
from wsgiref.simple_server import make_server

SERVICE, FOLDER = sys.argv[1], Path(sys.argv[2])
SETTINGS = json.loads((FOLDER / "settings.json").read_text())
KEYSTONE, NOVA = (f"http://{SETTINGS['address']}:{SETTINGS[name]}" for name in ("keystone", "nova"))
del sys.argv[1:]  # both services parse it

KEYSTONE_CONF = f"""
[database]
connection = sqlite:///{FOLDER}/keystone.db
[identity]
password_hash_rounds = 4
[fernet_tokens]
key_repository = {FOLDER}/keys
[fernet_receipts]
key_repository = {FOLDER}/keys
"""
NOVA_CONF = f"""
[DEFAULT]
transport_url = fake:/
state_path = {FOLDER}
my_ip = {SETTINGS["address"]}
[api]
max_limit = {SETTINGS["page_size"]}
[api_database]
connection = sqlite:///{FOLDER}/nova-api.db
[database]
connection = sqlite:///{FOLDER}/nova.db
[keystone_authtoken]
www_authenticate_uri = {KEYSTONE}
auth_url = {KEYSTONE}/v3
interface = public
auth_type = password
user_id = service
password = service
project_id = service
"""
NOVA_PIPELINE = """
[pipeline:osapi_compute]
pipeline = faults token context api
[filter:faults]
paste.filter_factory = nova.api.openstack:FaultWrapper.factory
[filter:token]
paste.filter_factory = keystonemiddleware.auth_token:filter_factory
[filter:context]
paste.filter_factory = nova.api.auth:NovaKeystoneContext.factory
[app:api]
paste.app_factory = nova.api.openstack.compute:APIRouterV21.factory
"""


def fill_keystone(apis):
    apis.resource_api.create_domain("default", {"id": "default", "name": "Default", "enabled": True})
    for user, name, password, project, project_name, role in [
        ("u1", "kube", SETTINGS["password"], "t1", "t", "member"),
        ("service", "service", "service", "service", "service", "admin"),
    ]:
        common = {"domain_id": "default", "enabled": True}
        apis.resource_api.create_project(project, {"id": project, "name": project_name, **common})
        apis.identity_api.driver.create_user(user, {"id": user, "name": name, "password": password, **common})
        apis.role_api.create_role(role, {"id": role, "name": role})
        apis.assignment_api.add_role_to_user_and_project(user, project, role)
    apis.catalog_api.create_region({"id": SETTINGS["region"]})
    for kind, url in [("identity", f"{KEYSTONE}/v3"), ("compute", f"{NOVA}/v2.1")]:
        apis.catalog_api.create_service(kind, {"id": kind, "type": kind, "name": kind})
        endpoint = {"id": kind, "service_id": kind, "interface": "public", "region_id": SETTINGS["region"], "url": url}
        apis.catalog_api.create_endpoint(kind, endpoint)


def keystone():
    from cryptography.fernet import Fernet
    from keystone.common import provider_api
    from keystone.common.sql import upgrades
    from keystone.server.wsgi import initialize_public_application

    (FOLDER / "keystone.conf").write_text(KEYSTONE_CONF)
    (FOLDER / "keys").mkdir(0o700)
    (FOLDER / "keys/0").write_bytes(Fernet.generate_key())
    os.environ["OS_KEYSTONE_CONFIG_DIR"] = str(FOLDER)
    application = initialize_public_application()
    upgrades.offline_sync_database_to_version()
    fill_keystone(provider_api.ProviderAPIs)
    return application


def fill_nova():
    from nova import context, objects

    admin = context.get_admin_context()
    cell = objects.CellMapping(
        admin,
        uuid=objects.CellMapping.CELL0_UUID,
        transport_url="fake:/",
        database_connection=f"sqlite:///{FOLDER}/nova.db",
    )
    cell.create()
    for number, name in enumerate(SETTINGS["servers"]):
        state = "stopped" if number in SETTINGS["stopped"] else "active"
        uuid = f"00000000-0000-0000-0000-{number + 1:012d}"
        objects.Instance(admin, uuid=uuid, display_name=name, vm_state=state, project_id="t1", user_id="u1").create()
        objects.InstanceMapping(admin, instance_uuid=uuid, cell_mapping=cell, project_id="t1", user_id="u1").create()


def nova():
    from nova.api.openstack import wsgi_app
    from nova.db import migration
    from paste.urlmap import URLMap

    (FOLDER / "nova.conf").write_text(NOVA_CONF)
    (FOLDER / "api-paste.ini").write_text(NOVA_PIPELINE)
    os.environ["OS_NOVA_CONFIG_DIR"] = str(FOLDER)
    wsgi_app.init_global_data([str(FOLDER / name) for name in wsgi_app.CONFIG_FILES], "osapi_compute")
    for database in ("api", "main"):
        migration.db_sync(database=database)
    fill_nova()
    application = URLMap()
    application["/v2.1"] = wsgi_app.init_application("osapi_compute")
    return application


if __name__ == "__main__":
    application = {"keystone": keystone, "nova": nova}[SERVICE]()
    make_server(SETTINGS["address"], SETTINGS[SERVICE], application).serve_forever()
