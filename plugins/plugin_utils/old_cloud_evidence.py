"""Gives codes to the cloud evidence that version 1.0.0 saved. It had only words, which will never change now."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..module_utils.model import cloud as codes
from ..module_utils.parsers.cloud_config import CUT_OFF, OTHER, UNKNOWN_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..module_utils.model.cloud import ConfigSummary, Login


def upgraded_config(config):
    # type: (ConfigSummary) -> ConfigSummary
    if all("code" in found for found in config["problems"]):
        return config
    config = config.copy()
    config["from_variables"] = config["source"].startswith("the inventory's")
    config["problems"] = [found.copy() for found in config["problems"]]
    for found in config["problems"]:
        is_unknown = "is not a key of" in found["message"] or "is an unknown section" in found["message"]
        found["code"] = CUT_OFF if "is cut short" in found["message"] else UNKNOWN_NAME if is_unknown else OTHER
    return config


def _failure(login):
    # type: (Login) -> str | None
    status, error = login["status"], login["error"] or ""
    if status is None:
        if "CERTIFICATE_VERIFY" in error:
            return codes.UNTRUSTED
        return codes.NO_CA if "No such file" in error else codes.UNREACHABLE
    if status >= 300 or error:
        return codes.FAILURE_OF_STATUS.get(status, codes.INCONCLUSIVE)
    return None if login["regions"] or login["scope"] else codes.NO_PROJECT


def upgraded_login(login):
    # type: (Login) -> Login
    if "failure" not in login:
        login = login.copy()
        login["failure"] = _failure(login)
    return login
