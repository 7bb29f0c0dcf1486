"""The one error that users are shown without a traceback."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type


class InputError(Exception):
    """Something that the user gave cannot be used. The message names it, and says why."""

    def __init__(self, message):
        # type: (str) -> None
        super(InputError, self).__init__(message)
        self.message = message


class Unreadable(InputError):
    """A file that is no log, or cannot be opened. Beside other input it is passed over, and listed as not checked."""
