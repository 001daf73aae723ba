"""Tells who wrote a piece of handwriting, and how sure that is."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # For editors and type checkers.
    from zelig.api.embedding import embed as embed
    from zelig.api.gallery import Gallery as Gallery

# Or ONNX Runtime, once imported, reports each model that it runs to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# A name's module is imported at its first use, so that `import zelig` costs nothing.
_MODULES = {
    "Gallery": "api.gallery",
    "cluster": "api.clustering",
    "compare": "api.comparing",
    "embed": "api.embedding",
    "inspect": "api.inspecting",
    "measure": "api.measuring",
    "traits": "api.profiling",
    "copy_by_hand": "api.sorted_pages",
    "write_contact_sheet": "reports.contact_sheet",
    "write_labels": "api.sorted_pages",
    "Candidate": "api.identifying",
    "Comparison": "api.comparing",
    "Conflict": "api.enrolment",
    "Embedding": "api.embedding",
    "Enrolment": "api.enrolment",
    "Failure": "api.rows",
    "Features": "measurements.features",
    "Hit": "api.identifying",
    "Identification": "api.identifying",
    "Inspection": "api.inspecting",
    "Measurement": "api.measuring",
    "Profile": "api.profiling",
    "Region": "reading.page",
    "SearchResult": "api.identifying",
    "SortedPage": "api.clustering",
    "Source": "reading.sources",
    "StoredPage": "store.pages",
    "ZeligError": "errors",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("zelig")
    if name not in _MODULES:
        raise AttributeError(f"module 'zelig' has no attribute {name!r}")
    return getattr(import_module(f"zelig.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
