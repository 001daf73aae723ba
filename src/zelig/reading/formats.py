"""Telling a file's format from its first bytes."""

import re
from typing import BinaryIO

READABLE = "PNG, JPEG, TIFF, JPEG 2000, WebP, BMP, GIF, HEIC, AVIF or PDF"

SUFFIX = re.compile(r"\.(png|jpe?g?|jfif|tiff?|jp[2fx]|j2k|webp|bmp|gif|hei[cf]|avif|pdf)", re.I)

# The names are Pillow's. Naming the one decoder keeps its rarely used ones away from users' files.
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "JPEG2000": rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    "WEBP": rb"RIFF....WEBP",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "GIF": rb"GIF8[79]a",
    "AVIF": rb"....ftypavi[fs]",
    "HEIF": rb"....ftyp(?:he[iv][cxms]|m[is]f1)",
    "PPM": rb"P[4-6]\s+[#\d]",
    "PDF": rb".*%PDF-\d",
}


def format_of(file: BinaryIO) -> str | None:
    file.seek(0)
    start = file.read(1024)
    file.seek(0)
    return next(
        (name for name, pattern in _SIGNATURES.items() if re.match(pattern, start, re.DOTALL)), None
    )
