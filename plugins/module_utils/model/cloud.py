"""The evidence about a cloud provider: its config, the host's metadata, and logins to Keystone."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    ConfigProblem = TypedDict(
        "ConfigProblem", {"code": str, "line": "int | None", "message": str, "fix": str, "fatal": bool}
    )
    # A section or key that only some releases know. `key` is None for a section.
    DatedKey = TypedDict("DatedKey", {"line": int, "section": str, "key": "str | None"})
    ConfigSummary = TypedDict(
        "ConfigSummary",
        {
            "source": str,
            "from_variables": bool,  # the installer will write it, so it has no lines to look at
            "problems": "list[ConfigProblem]",
            "dated_keys": "list[DatedKey]",
            # The rest is OpenStack's.
            "auth_url": str,
            "region": str,
            "search_order": "str | None",
            "credential": str,  # a keyed hash, and the key into a run's `logins`
            "scope": "str | None",
        },
        total=False,
    )
    Metadata = TypedDict("Metadata", {"node_name": "str | None", "installer_name": "str | None"}, total=False)

    # facts["cloud"]
    CloudFacts = TypedDict(
        "CloudFacts",
        {
            "provider": str,
            "path": "str | None",
            "exists": "bool | None",
            "in_use": bool,  # the kubelet's own settings name the path
            "config": "ConfigSummary | None",
            "metadata": "Metadata | None",
        },
    )

    # entry["planned_cloud"]: what the installer will make of the inventory.
    PlannedCloud = TypedDict(
        "PlannedCloud",
        {
            "provider": str,
            "source": str,
            "path": str,
            "config": ConfigSummary,
            "missing": "list[str]",
            "unreadable": str,
            "unchecked": str,
        },
        total=False,
    )

    # A value of run["logins"].
    Login = TypedDict(
        "Login",
        {
            "status": "int | None",
            "failure": "str | None",  # one of the codes below
            "error": "str | None",
            "url": str,  # the last one asked
            "proxy": "str | None",  # the one that `url` was asked through
            "region": str,
            "regions": "list[str]",
            "servers": "list[str] | None",
            "stopped": "list[str]",  # those of `servers` that are not ACTIVE
            "host": str,
            "scope": "str | None",
        },
        total=False,
    )
