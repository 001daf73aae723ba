"""Pages with known writers, in the layouts that people keep them in."""

import os
from pathlib import Path

from zelig.errors import TableError
from zelig.reading.folders import page_files
from zelig.reading.iam import is_iam, read_forms
from zelig.reading.labels import read_labels, writer_name
from zelig.reading.sources import Source


def read_dataset(path: str | os.PathLike[str]) -> list[Source]:
    """Sources sorted by path, from a label table, a folder that holds labels.csv, IAM's official
    layout (whole forms), or a folder for each writer. Files that are no writer's have no writer.
    """
    root = Path(path)
    if not root.exists():
        raise TableError(f"the data set {root} does not exist; check the path")
    if not root.is_dir():
        sources = read_labels(root)
    elif (root / "labels.csv").is_file():
        sources = read_labels(root / "labels.csv")
    elif is_iam(root):
        forms = read_forms(root, with_images_only=True)
        sources = [Source(form.image, writer=form.writer) for form in forms if form.image]
    else:
        sources = [Source(file, writer=_writer_of(root, file)) for file in page_files(str(root))]
    if not sources:
        raise TableError(f"{root} holds no pages; give a label table or a folder for each writer")
    return sorted(sources, key=lambda source: (source.path, source.page or 0))


def _writer_of(root: Path, file: str) -> str | None:
    folder, *rest = Path(file).relative_to(root).parts or ("",)
    return writer_name(folder) if rest else None
