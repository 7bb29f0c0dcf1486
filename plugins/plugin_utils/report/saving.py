"""Writes the report files, and moves an earlier run's aside."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json
import os
import tempfile
import time

from ...module_utils.text import as_text
from .. import evidence as evidence_format
from ..errors import InputError
from . import junit, page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEFAULT_FOLDER = "~/.ansible/nodedoctor/latest"
NAMES = ("report.json", "report.html", "report.xml", "evidence.json")


def to_json(report):
    # type: (dict[str, Any]) -> str
    return json.dumps(report, indent=1, sort_keys=True, separators=(",", ": ")) + "\n"


def _move_aside(folder):
    # type: (str) -> None
    earlier = [path for path in (os.path.join(folder, name) for name in NAMES) if os.path.lexists(path)]
    if earlier:
        stamp = time.strftime("%Y%m%d-%H%M%S-", time.localtime(os.lstat(earlier[0]).st_mtime))
        archive = os.path.join(folder, "earlier")
        if not os.path.isdir(archive):
            os.mkdir(archive, 0o700)
        target = tempfile.mkdtemp(prefix=stamp, dir=archive)
        for path in earlier:
            os.rename(path, os.path.join(target, os.path.basename(path)))


def save(folder, report, evidence=None):
    # type: (str, dict[str, Any], dict[str, Any] | None) -> str
    """Only the user may read the files: they hold no secret, but they map the cluster."""
    texts = [to_json(report), page.render(report), junit.render(report)]
    texts += [evidence_format.dumps(evidence)] if evidence else []
    folder = os.path.abspath(os.path.expanduser(folder))
    try:
        if not os.path.isdir(folder):
            os.makedirs(folder, 0o700)
        _move_aside(folder)
        for name, text in zip(NAMES, texts):
            descriptor = os.open(os.path.join(folder, name), os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
            with os.fdopen(descriptor, "wb") as stream:
                stream.write(text.encode("utf-8", "replace"))
    except EnvironmentError as error:
        raise InputError("cannot write the report to %s: %s" % (as_text(folder), as_text(error.strerror)))
    return folder
