"""Self-contained HTML reports, from the templates beside this file."""

import base64
import io
import math
import os
from functools import cache
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from PIL import Image

from zelig.arrays import Pixels
from zelig.files import written_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

COLOURS = ("#1f4e8c", "#c8551b", "#2a8572", "#8a4f9e", "#a98a12", "#5c6672")


def render_html(template: str, **context: Any) -> str:
    """Fill a template that extends base.html. Every value is escaped."""
    page = _environment().get_template(template).render(**context)
    # A file name that is not valid UTF-8 must not cost the whole report.
    return page.encode(errors="replace").decode()


def write_html(destination: str | os.PathLike[str], template: str, **context: Any) -> None:
    write_page(destination, render_html(template, **context))


def write_page(destination: str | os.PathLike[str], page: str) -> None:
    with written_whole(destination) as draft:
        draft.write_text(page, encoding="utf-8")


def new_figure(width: float = 7, height: float = 3.6) -> "Figure":
    """A figure of that size in inches, with none of pyplot's global state."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def figure_uri(figure: "Figure") -> str:
    """The figure in the reports' style, as a data URI for an img element."""
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.spines[["left", "bottom"]].set_color("#9aa1ab")
        axes.tick_params(labelsize=9, color="#9aa1ab")
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=150)
    return _uri("png", file)


def image_uri(pixels: Pixels, longest_side: int = 1600) -> str:
    """A picture as a data URI, reduced if it is larger than `longest_side`."""
    image = Image.fromarray(pixels)
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    file = io.BytesIO()
    image.save(file, "WEBP", quality=85, method=2)
    return _uri("webp", file)


def _uri(kind: str, file: io.BytesIO) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def _number(value: float | None, digits: int = 1) -> str:
    return "\u2013" if value is None or math.isnan(value) else f"{value:,.{digits}f}"


def _percent(share: float | None, digits: int = 1) -> str:
    return _number(None if share is None else 100 * share, digits)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("zelig.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=_number, percent=_percent)
    return environment
