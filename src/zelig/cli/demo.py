"""`zelig demo`."""

import tempfile
from pathlib import Path

from zelig.api.gallery import Gallery
from zelig.api.identifying import Identification
from zelig.cli.identify import candidate_lines
from zelig.cli.output import Output, note, progress_bar
from zelig.reading.sources import Source
from zelig.synthetic.writers import make_writer, write_page

_ENROLLED = ("Ada", "Ben", "Cleo", "Dev", "Eli")
_STRANGER = "a stranger"


def demo(output: Output) -> None:
    """Draw made-up writers, enrol a page by each, and identify pages that were not enrolled."""
    note(
        f"Drawing {len(_ENROLLED) + 1} synthetic writers. They are made up, and easier to tell "
        "apart than real people."
    )
    writers = {name: make_writer(seed) for seed, name in enumerate([*_ENROLLED, _STRANGER], 1)}
    with (
        tempfile.TemporaryDirectory() as folder,
        Gallery(Path(folder) / "demo.zelig") as gallery,
        progress_bar("Pages") as progress,
    ):
        note(f"Enrolling one page each by {', '.join(_ENROLLED)}.")
        for seed, name in enumerate(_ENROLLED):
            gallery.enroll(write_page(writers[name], seed), writer=name)
            progress(seed + 1, len(_ENROLLED) + len(writers))
        rows = []
        for seed, (name, writer) in enumerate(writers.items(), len(_ENROLLED)):
            page = Source(f"synthetic page by {name}", write_page(writer, seed))
            rows += gallery.identify(page, top=2)
            progress(seed + 1, len(_ENROLLED) + len(writers))
    note("Who wrote these other pages?\n")
    output.show(rows, candidate_lines)
    right = sum(
        isinstance(row, Identification) and row.match == truth
        for row, truth in zip(rows, [*_ENROLLED, None], strict=True)
    )
    note(
        f"\n{right} of {len(rows)} answers are right. Now try your own scans:\n"
        "  zelig enroll letters.zelig known/ --by-folder\n"
        "  zelig identify letters.zelig unsigned.jpg"
    )
