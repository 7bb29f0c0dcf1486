"""Which calls of a Go program go through a proxy. That depends on the Go that it was built with."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from .addresses import in_network, is_loopback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

WILDCARDS_FROM = (1, 11)
NO_FALLBACK_FROM = (1, 16)
OPENSHIFT_3_GO = (1, 10)


def go_of_kubernetes(version):
    # type: (tuple[int, ...]) -> tuple[int, int]
    """The oldest Go that has this release's proxy rules. An unknown release gets today's."""
    if () < version < (1, 13):
        return OPENSHIFT_3_GO
    return WILDCARDS_FROM if () < version < (1, 21) else NO_FALLBACK_FROM


def variable(variables, name):
    # type: (Mapping[str, str], str) -> str
    """Go prefers the upper-case form."""
    return variables.get(name.upper()) or variables.get(name.lower()) or ""


def _covers(entry, host, go):
    # type: (str, str, tuple[int, int]) -> bool
    if go < WILDCARDS_FROM:
        return bool(entry) and ("." + host).endswith(entry if entry.startswith(".") else "." + entry)
    if entry.startswith((".", "*.")):
        return host.endswith(entry.lstrip("*"))
    return entry == "*" or ("." + host).endswith("." + entry)


def bypasses(host, no_proxy, go):
    # type: (str, str, tuple[int, int]) -> bool
    """Apply NO_PROXY. Kubernetes' clients take address ranges with any Go."""
    if host == "localhost" or is_loopback(host) or no_proxy == "*":
        return True
    entries = [re.sub(r"^([^:]*):[0-9]+$", r"\1", part.strip().lower()) for part in no_proxy.split(",")]
    return any(in_network(host, entry) or _covers(entry, host.lower(), go) for entry in entries)
