"""Run before Ansible starts: whichever of its processes loads the slow parts of the collection fails."""

import sys


def refuse(event, arguments):
    if event == "open" and any(
        f"/plugin_utils/{part}/" in str(arguments[0]) for part in ("judge", "catalogue", "report")
    ):
        raise SystemExit(f"nodedoctor loaded {arguments[0]}")


sys.addaudithook(refuse)
