"""The cloud config that openshift-ansible will make from the inventory. It writes every value unquoted."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ....module_utils.text import decode
from ...errors import InputError
from ...files import read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...variables import Variables

_OPENSTACK = "openshift_cloudprovider_openstack_"
_OPENSTACK_NEEDS = [("auth_url",), ("username",), ("password",), ("tenant_id", "tenant_name")]
_OPENSTACK_MAY_HAVE = [("domain_id", "domain_name"), ("region",)]


def _from_variables(variables, prefix, keys):
    # type: (Variables, str, list[tuple[str, str]]) -> dict[str, Any]
    lines = ["%s = %s" % (key, variables.text(prefix + name) or "") for key, name in keys]
    if any(name.startswith(prefix) for name in variables.unreadable):
        return {"unchecked": "the inventory's %s* variables could not all be read" % prefix}
    return {"text": "\n".join(["[Global]"] + lines) + "\n", "source": "the inventory's %s* variables" % prefix}


def _openstack(variables):
    # type: (Variables) -> dict[str, Any]
    path = variables.text(_OPENSTACK + "conf_file")
    if path:
        try:
            return {"text": decode(read_bytes(path)), "source": path}
        except InputError as error:
            # The installer also looks for a relative path in its own folders.
            return {"unreadable" if path.startswith(("/", "~")) else "unchecked": error.message, "path": path}
    chosen = [
        next((name for name in names if variables.has(_OPENSTACK + name)), "")
        for names in _OPENSTACK_NEEDS + _OPENSTACK_MAY_HAVE
    ]
    missing = [_OPENSTACK + names[-1] for names, name in zip(_OPENSTACK_NEEDS, chosen) if not name]
    if missing:
        return {"missing": missing}
    planned = _from_variables(variables, _OPENSTACK, [(name.replace("_", "-"), name) for name in chosen if name])
    return dict(planned, ca=variables.text(_OPENSTACK + "ca_file"))


def planned_config(variables):
    # type: (Variables) -> dict[str, Any] | None
    kind = variables.text("openshift_cloudprovider_kind")
    if kind == "openstack":
        return dict(_openstack(variables), provider=kind)
    if kind == "vsphere" and variables.has("openshift_cloudprovider_vsphere_password"):
        return {"provider": kind, "unchecked": "the vSphere config is read once the installer has written it"}
    return {"provider": kind} if kind else None
