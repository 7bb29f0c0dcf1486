"""Reads a small file on the controller."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ..module_utils.text import as_text, decode, encoding_of
from .errors import InputError

MAX_TEXT_FILE_BYTES = 4 << 20


def unreadable(path, error):
    # type: (str, EnvironmentError) -> InputError
    return InputError("%s: %s" % (as_text(path), as_text(error.strerror or error)))


def read_bytes(path):
    # type: (str) -> bytes
    try:
        with open(os.path.expanduser(path), "rb") as stream:
            data = stream.read(MAX_TEXT_FILE_BYTES + 1)
    except EnvironmentError as error:
        raise unreadable(path, error)
    if len(data) > MAX_TEXT_FILE_BYTES:
        raise InputError("%s: over the limit of %d MB" % (as_text(path), MAX_TEXT_FILE_BYTES >> 20))
    return data


def read_text(path):
    # type: (str) -> str
    data = read_bytes(path)
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        return decode(data)
