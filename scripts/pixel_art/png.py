"""Writes 8-bit RGBA PNG files, and reads back the ones that it wrote."""

import struct
import zlib

from .canvas import Canvas

_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def encode(canvas: Canvas) -> bytes:
    width = canvas.width
    rows = b"".join(
        struct.pack(f">B{width}I", 0, *canvas.pixels[y * width : (y + 1) * width])
        for y in range(canvas.height)
    )
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, canvas.height, 8, 6, 0, 0, 0))
        + _chunk(b"IDAT", zlib.compress(rows, 9))
        + _chunk(b"IEND", b"")
    )


def content(file: bytes) -> bytes:
    """The size and pixels, which are the same whichever zlib packed them. Empty if damaged."""
    header, packed = file[16:29], file[41:-16]
    try:
        return header + zlib.decompress(packed)
    except zlib.error:
        return b""
