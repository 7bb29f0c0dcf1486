"""Where the checkout is, and where scripts/install-test-tools puts things."""

import os
from pathlib import Path

REPO = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("NODEDOCTOR_CACHE", Path.home() / ".cache/nodedoctor"))
HOST_ROOT = CACHE / "root"
OPT = CACHE / "opt"
OPT_ON_HOST = "/opt/lab"
# A folder to lay over each host's root, such as an installed build of another systemd.
EXTRA_LAYER = os.environ.get("NODEDOCTOR_LAB_LAYER")


def why_no_lab():
    """Return the reason that the lab cannot run here, or None."""
    if os.geteuid() != 0:
        return "the lab needs root, for namespaces, mounts and cgroups"
    if not (CACHE / "done/host-root").exists():
        return "the lab is not installed: run scripts/install-test-tools as root on Debian or Ubuntu"
    return None
