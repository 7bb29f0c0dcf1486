"""Turns a saved log, however it was saved, into blocks of whole lines."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import codecs
import itertools
import re
import zlib

from ...module_utils.text import encoding_of
from ..errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

BLOCK_BYTES = 1 << 20
MAX_LINE_BYTES = 8 << 20
MAX_LOG_BYTES = 4 << 30
_GZIP = b"\x1f\x8b"
_COLOUR = re.compile(b"(?:\\x1b|\\\\u001b|\\\\x1b|\\^\\[|#033)\\[[0-9;]{0,20}[mK]")
_NOT_TEXT = {
    b"LPKSHHRH": "a binary journal; export it with journalctl --file FILE --no-pager",
    b"PK\x03\x04": "a zip archive; unpack it first",
    b"\xfd7zXZ": "compressed with xz; unpack it first",
    b"BZh91AY": "compressed with bzip2; unpack it first",
    b"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it first",
}


class NotALog(InputError):
    """Inside a folder, such a file is passed over."""


class Log:
    """One file or stream. `notes` says what was cut, once the blocks have been read."""

    def __init__(self, name, stream):
        # type: (str, BinaryIO) -> None
        self.name = name
        self.notes = []  # type: list[str]
        self.bytes_read = 0
        self._stream = stream

    def _raw(self):
        # type: () -> Iterator[bytes]
        for chunk in iter(lambda: self._stream.read(BLOCK_BYTES), b""):
            self.bytes_read += len(chunk)
            yield chunk

    def _unzipped(self, chunks):
        # type: (Iterable[bytes]) -> Iterator[bytes]
        inflater = zlib.decompressobj(31)
        try:
            for chunk in chunks:
                pending = chunk
                while pending:
                    yield inflater.decompress(pending, BLOCK_BYTES)
                    pending = inflater.unconsumed_tail
                    if inflater.unused_data:  # `cat a.gz b.gz` is a gzip file too
                        pending, inflater = inflater.unused_data.lstrip(b"\0"), zlib.decompressobj(31)
            yield inflater.flush()
        except zlib.error:
            self.notes.append("the gzip data is damaged, and only the part before the damage was read")
        else:
            if not getattr(inflater, "eof", True):
                self.notes.append("the gzip data is cut short")

    def _refuse_binary(self, head):
        # type: (bytes) -> None
        for magic, what in _NOT_TEXT.items():
            if head.startswith(magic):
                raise NotALog("%s: this is %s" % (self.name, what))
        if head[257:262] == b"ustar":
            raise NotALog("%s: this is a tar archive; unpack it, and give the folder" % self.name)
        # A crash or a rotation leaves runs of NULs in a real log, so they do not count.
        sample = head[:8192].replace(b"\0", b"")
        if len(re.findall(b"[\\x01-\\x06\\x0e-\\x1a\\x1c-\\x1f]", sample)) > len(sample) / 50:
            raise NotALog("%s: this is a binary file, not a log" % self.name)

    def _utf8(self):
        # type: () -> Iterator[bytes]
        head, chunks = _peek(self._raw())
        if head.startswith(_GZIP):
            head, chunks = _peek(self._unzipped(chunks))
        if not head.strip():
            raise NotALog("%s: %s" % (self.name, self.notes[0] if self.notes else "the file is empty"))
        encoding = encoding_of(head)
        if encoding != "utf-8-sig":
            decoder = codecs.getincrementaldecoder(encoding)("replace")
            head, chunks = _peek(decoder.decode(chunk).encode("utf-8") for chunk in chunks)
        self._refuse_binary(head)
        next(chunks, None)
        return itertools.chain([head[3:] if head.startswith(codecs.BOM_UTF8) else head], chunks)

    def blocks(self):
        # type: () -> Iterator[bytes]
        """Yield UTF-8 or Latin-1 text without colour. A block ends with a newline, unless its line is too long."""
        rest = b""
        size = 0
        for chunk in self._utf8():
            size += len(chunk)
            if size > MAX_LOG_BYTES:
                self.notes.append("only the first %d MB were read" % (MAX_LOG_BYTES >> 20))
                break
            text = rest + (chunk if b"\n" in chunk else chunk.replace(b"\r", b"\n"))
            end = text.rfind(b"\n") + 1
            if not end and len(text) > MAX_LINE_BYTES:
                end = len(text)
                note = "a line of over %d MB was read in pieces" % (MAX_LINE_BYTES >> 20)
                self.notes += [] if note in self.notes else [note]
            rest = text[end:]
            if end:
                yield _plain(text[:end])
        if rest:
            yield _plain(rest + b"\n")


def _peek(chunks):
    # type: (Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]
    head = next((chunk for chunk in chunks if chunk), b"")
    return head, itertools.chain([head], chunks)


def _plain(block):
    # type: (bytes) -> bytes
    if any(start in block for start in (b"\x1b", b"1b[", b"^[", b"#033")):
        block = _COLOUR.sub(b"", block)
    return block.replace(b"\xc2\xa0", b" ").replace(b"\0", b"")
