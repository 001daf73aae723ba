"""Tells who wrote a piece of handwriting, and how sure that is."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # For editors and type checkers.
    from zelig.api.clustering import cluster as cluster
    from zelig.api.comparing import compare as compare
    from zelig.api.comparing import examine as examine
    from zelig.api.embedding import embed as embed
    from zelig.api.gallery import Gallery as Gallery
    from zelig.api.hand_folders import copy_by_hand as copy_by_hand
    from zelig.api.inspecting import inspect as inspect
    from zelig.api.measuring import measure as measure
    from zelig.api.profiling import traits as traits
    from zelig.errors import ZeligError as ZeligError
    from zelig.reading.sources import Source as Source
    from zelig.reports.comparison import write_comparison_report as write_comparison_report
    from zelig.reports.contact_sheet import write_contact_sheet as write_contact_sheet
    from zelig.reports.hand_labels import write_labels as write_labels
    from zelig.reports.identification import (
        write_identification_report as write_identification_report,
    )

# Or ONNX Runtime, once imported, reports each model that it runs to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# A name's module is imported at its first use, so that `import zelig` costs nothing.
_MODULES = {
    "SortedPage": "api.clustering",
    "cluster": "api.clustering",
    "Comparison": "api.comparing",
    "Examination": "api.comparing",
    "compare": "api.comparing",
    "examine": "api.comparing",
    "Embedding": "api.embedding",
    "embed": "api.embedding",
    "Conflict": "api.enrolment",
    "Enrolment": "api.enrolment",
    "Gallery": "api.gallery",
    "copy_by_hand": "api.hand_folders",
    "Candidate": "api.identifying",
    "Hit": "api.identifying",
    "Identification": "api.identifying",
    "SearchResult": "api.identifying",
    "Inspection": "api.inspecting",
    "inspect": "api.inspecting",
    "Measurement": "api.measuring",
    "measure": "api.measuring",
    "Profile": "api.profiling",
    "traits": "api.profiling",
    "Failure": "api.rows",
    "ZeligError": "errors",
    "Features": "measurements.features",
    "Region": "reading.page",
    "Source": "reading.sources",
    "write_comparison_report": "reports.comparison",
    "write_contact_sheet": "reports.contact_sheet",
    "write_labels": "reports.hand_labels",
    "write_identification_report": "reports.identification",
    "StoredPage": "store.pages",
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
