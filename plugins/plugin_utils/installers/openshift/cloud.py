"""The cloud config that openshift-ansible will make from the inventory. It writes every value unquoted."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ....module_utils.text import decode
from ...errors import InputError
from ...files import read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....module_utils.model.cloud import CloudPlan
    from ...variables import Variables

_OPENSTACK = "openshift_cloudprovider_openstack_"
_CA_PATH = "/etc/origin/cloudprovider/openstack.crt"
_OPENSTACK_NEEDS = [("auth_url",), ("username",), ("password",), ("tenant_id", "tenant_name")]
_OPENSTACK_MAY_HAVE = [("domain_id", "domain_name"), ("region",)]


def _from_variables(variables):
    # type: (Variables) -> CloudPlan
    chosen = [
        next((name for name in names if variables.has(_OPENSTACK + name)), "")
        for names in _OPENSTACK_NEEDS + _OPENSTACK_MAY_HAVE
    ]
    missing = [_OPENSTACK + names[-1] for names, name in zip(_OPENSTACK_NEEDS, chosen) if not name]
    if missing:
        return {"saved": {"missing": missing}}
    lines = ["%s = %s\n" % (name.replace("_", "-"), variables.text(_OPENSTACK + name) or "") for name in chosen if name]
    if any(name.startswith(_OPENSTACK) for name in variables.unreadable):
        return {"saved": {"unchecked": "the inventory's %s* variables could not all be read" % _OPENSTACK}}
    source = "the inventory's %s* variables" % _OPENSTACK
    return {"saved": {"source": source}, "text": "[Global]\n" + "".join(lines), "from_variables": True}


def _from_file(path):
    # type: (str) -> CloudPlan
    try:
        return {"saved": {"source": path}, "text": decode(read_bytes(path))}
    except InputError as error:
        # The installer also looks for a relative path in its own folders.
        if path.startswith(("/", "~")):
            return {"saved": {"unreadable": error.message, "path": path}}
        return {"saved": {"unchecked": error.message, "path": path}}


def _openstack(variables):
    # type: (Variables) -> CloudPlan
    path = variables.text(_OPENSTACK + "conf_file")
    plan = _from_file(path) if path else _from_variables(variables)
    if "text" not in plan:
        return plan
    options = plan["login_options"] = {}
    # The installer writes the inventory's CA beside any config, but only one that names that file uses it.
    if not path or (variables.text("openshift_openstack_ca_file_path") or _CA_PATH) in plan["text"]:
        options["ca_text"] = variables.text(_OPENSTACK + "ca_file")
    # A node gets no proxy at all without openshift_http_proxy.
    if variables.text("openshift_http_proxy"):
        options.update((name, variables.text("openshift_" + name)) for name in ("http_proxy", "https_proxy"))
        options["no_proxy"] = ",".join(variables.words("openshift_no_proxy"))
    if set(variables.unreadable) & {"openshift_http_proxy", "openshift_https_proxy", "openshift_no_proxy"}:
        del plan["login_options"]
        plan["saved"]["unchecked"] = "the inventory's proxy variables could not all be read"
    return plan


def planned_config(variables):
    # type: (Variables) -> CloudPlan | None
    kind = variables.text("openshift_cloudprovider_kind")
    if not kind:
        return None
    plan = _openstack(variables) if kind == "openstack" else {"saved": {}}
    plan["saved"]["provider"] = kind
    if kind == "vsphere" and variables.has("openshift_cloudprovider_vsphere_password"):
        plan["saved"]["unchecked"] = "the vSphere config is read once the installer has written it"
    return plan
