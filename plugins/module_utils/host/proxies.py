"""Proxy settings, wherever a cluster component could pick them up."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ..text import as_text
from . import units
from .network import split_endpoint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .machine import Machine


def _setting(source, variables):
    # type: (str, Mapping[str, str]) -> dict[str, Any] | None
    # Go prefers the upper-case form, and sends HTTPS through HTTPS_PROXY alone.
    proxy = variables.get("HTTPS_PROXY") or variables.get("https_proxy")
    if not proxy:
        return None
    exceptions = variables.get("NO_PROXY") or variables.get("no_proxy") or ""
    return {"source": source, "proxy": "%s:%d" % split_endpoint(as_text(proxy), 80), "no_proxy": as_text(exceptions)}


def collect(machine, unit, properties, files):
    # type: (Machine, str | None, dict[str, str], list[str]) -> list[dict[str, Any]]
    found = [
        _setting("the login environment", os.environ),
        _setting("the environment of %s" % unit, units.environment(machine, properties)),
    ]
    found += [_setting(path, units.parse_environment_file(machine.read(path) or "")) for path in files]
    return [setting for setting in found if setting]
