"""All that the site shows of one page, which is decoded and cleaned once. It runs in a worker."""

from zelig.api.inspecting import Inspection, inspect_page
from zelig.api.measuring import Measurement, measure_page
from zelig.api.profiling import profile_ink
from zelig.api.rows import place_of
from zelig.measurements.features import MEANINGS, NAMES, PAPER, spelled
from zelig.reading.page import Page
from zelig.reports.html import image_uri
from zelig.reports.rows import Record, as_record


def analyse_page(page: Page) -> Record:
    inspection, ink = inspect_page(page)
    if ink is None:
        return {"inspection": _with_picture(inspection)}
    measurement = measure_page(ink, place_of(inspection), picture=True)
    return {
        "inspection": _with_picture(inspection),
        "measurement": _with_picture(measurement),
        "readings": [_reading(measurement, name) for name in NAMES],
        "traits": as_record(profile_ink(ink, place_of(inspection))),
    }


def _with_picture(row: Inspection | Measurement) -> Record:
    return as_record(row) | {"picture": None if row.picture is None else image_uri(row.picture)}


def _reading(row: Measurement, name: str) -> Record:
    return {
        "name": name,
        "main": name in PAPER,
        "meaning": MEANINGS[name],
        "value": spelled(name, getattr(row.features, name), (row.millimetres or {}).get(name)),
        "percentile": (row.percentiles or {}).get(name),
    }
