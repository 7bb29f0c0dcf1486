"""The former names of the door's functions."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from . import door, folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .types import Report

NAMES = folder.NAMES
DEFAULT_FOLDER = door.DEFAULT_FOLDER
save = door.Door().save


def to_json(report):
    # type: (Report) -> str
    return door.Door().render(report, door.JSON)
