"""The largest inputs that are read. Sizes are checked before anything is decoded."""

from zelig.errors import TooLargeError

MOST_PIXELS = 300_000_000
LONGEST_SIDE = 65_535
MOST_PAGES = 10_000
MOST_SECONDS_A_PAGE = 600
MOST_XML_BYTES = 32_000_000
MOST_TABLE_BYTES = 500_000_000


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise too_many_pixels(f"{width:,} x {height:,} pixels")


def too_many_pixels(what: str) -> TooLargeError:
    return TooLargeError(
        f"{what} is past the limit of {MOST_PIXELS // 10**6} megapixels and {LONGEST_SIDE:,} "
        "pixels a side; save it at a lower resolution"
    )


def check_page_count(count: int) -> None:
    if count > MOST_PAGES:
        raise TooLargeError(f"it has more than the limit of {MOST_PAGES:,} pages; split the file")
