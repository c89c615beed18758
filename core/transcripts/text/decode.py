"""Bytes to text, however an editor or a shell saved them."""

import codecs
import re

from ...errors import InputError
from .limits import MAX_BRACKETS, MAX_BYTES

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
NOT_TEXT = {
    b"\x1f\x8b": "a gzip archive",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text",
}
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")


def decode(data: bytes | str) -> str:
    """Return text with plain newlines, or refuse what is too large, empty or not text."""
    if not isinstance(data, bytes | bytearray | str):
        raise InputError(f"A transcript must be text or bytes, not {type(data).__name__}.")
    if len(data) > MAX_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES
    ):
        raise InputError("The transcript is larger than 10 MB. Audit one part of it at a time.")
    text = data if isinstance(data, str) else _from_bytes(bytes(data))
    text = TERMINAL_COLOUR.sub("", text.lstrip("\ufeff"))
    if not text or text.isspace():
        raise InputError("The transcript is empty.")
    if sum(map(text.count, "{[(")) > MAX_BRACKETS:
        raise InputError(
            f"The transcript opens more than {MAX_BRACKETS:,} brackets. "
            "Audit one part of it at a time."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _from_bytes(data: bytes) -> str:
    for signature, kind in NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"The file is {kind}. Save the transcript in it as plain text.")
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Windows' older default. Any UTF-8 character before this point shows damage instead.
        if encoding == "utf-8" and data[: error.start].isascii() and b"\0" not in data:
            return data.decode("cp1252", errors="replace")
        raise InputError(
            f"Byte {error.start + 1:,} is not valid {encoding.upper()} text. "
            "Save the transcript as UTF-8."
        ) from None


def _encoding(data: bytes) -> str:
    for marks, encoding in MARKS:
        if data.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero byte beside each ASCII character.
    head = data[:400]
    if head[1::2].count(0) > len(head) / 4:
        return "utf-16-le"
    return "utf-16-be" if head[::2].count(0) > len(head) / 4 else "utf-8"
