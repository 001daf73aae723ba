"""The path of a made-up writer's pen through one word."""

import numpy as np

from zelig.arrays import Booleans, Floats
from zelig.synthetic.writers_habits import SyntheticWriter, bent
from zelig.synthetic.writers_letters import Stroke

_STEPS = 8
_T = np.linspace(0, 1, _STEPS, endpoint=False)[:, None]
_HERMITE = np.hstack(
    [2 * _T**3 - 3 * _T**2 + 1, _T**3 - 2 * _T**2 + _T, 3 * _T**2 - 2 * _T**3, _T**3 - _T**2]
)
_RARE_FORM = 0.1


def word_paths(writer: SyntheticWriter, word: str, random: np.random.Generator) -> list[Floats]:
    """Pen-down paths of (x, y) pixels, with y downward and the baseline at 0."""
    height = writer.letter_height - writer.stroke_width
    size = height * np.exp(random.normal(0, 0.035 * writer.untidiness))
    lean = 1 / np.tan(np.radians(writer.slant + random.normal(0, 1.8 * writer.untidiness)))
    rise = random.normal(0, 0.012 * writer.untidiness)
    to_page = size * np.array([[1, rise], [lean, -1]])
    return [_curve(stroke, writer) @ to_page for stroke in _strokes(writer, word, random)]


def _strokes(writer: SyntheticWriter, word: str, random: np.random.Generator) -> list[Stroke]:
    written: list[Stroke] = []
    late: list[Stroke] = []
    left, joins = 0.0, False
    for letter in word:
        strokes = _letter(writer, letter, left, random)
        first, *rest = (stroke for stroke in strokes if not stroke.late)
        # The bar of a t may pass over its neighbours, but a capital's keeps them away.
        bulk = strokes if letter.isupper() else (first, *rest)
        left = max(_body(stroke)[:, 0].max() for stroke in bulk) + 0.15 * letter.isupper()
        left += writer.letter_gap * np.exp(random.normal(0, 0.25 * writer.untidiness))
        if joins and letter.islower():
            first = _joined(written.pop(), first)
        written += [first, *rest]
        late += [stroke for stroke in strokes if stroke.late]
        habit = writer.joins_after[letter] + random.normal(0, 0.1)
        joins = letter.islower() and habit < writer.joining and written[-1].points[-1, 1] > -0.4
    if joins:
        end = written[-1].points[-1]
        tail = end + np.array([[1, random.uniform(0, 0.6)]]) * (
            0.05 + writer.tail * random.random()
        )
        written.append(_joined(written.pop(), Stroke(tail, np.array([False]), late=False)))
    return written + late


def _letter(
    writer: SyntheticWriter, letter: str, left: float, random: np.random.Generator
) -> list[Stroke]:
    form = writer.forms[letter][int(random.random() < _RARE_FORM)]
    mess = writer.untidiness
    points = bent(np.concatenate([stroke.points for stroke in form]), random, 0.04 * mess)
    points += random.normal(0, 0.014 * mess, points.shape)
    extenders = np.array([writer.descender, writer.ascender]) * np.exp(random.normal(0, 0.09, 2))
    if letter.isupper():
        points[:, 1] *= (1 + extenders[1]) / 2.1
    else:
        reach = [-2 * extenders[0], 0, 1, 1 + 2 * extenders[1]]
        points[:, 1] = np.interp(points[:, 1], [-2, 0, 1, 3], reach)
    points *= np.exp(random.normal(0, (0.08 * mess, 0.05 * mess))) * (writer.width, 1)
    points += (left, random.normal(0, 0.03 * mess))
    parts = np.split(points, np.cumsum([len(stroke.points) for stroke in form])[:-1])
    return [
        Stroke(part + stroke.late * random.normal(0, 0.07, 2), stroke.corners, stroke.late)
        for stroke, part in zip(form, parts, strict=True)
    ]


def _body(stroke: Stroke) -> Floats:
    """The points that take up room on the line: a descender's loop may pass under a neighbour."""
    above: Floats = stroke.points[stroke.points[:, 1] > -0.3]
    return above if len(above) else stroke.points


def _joined(first: Stroke, second: Stroke) -> Stroke:
    """One stroke through both. Where the pen must double back, it makes a corner."""
    end, start = first.points[-1], second.points[0]
    link = start - end
    if len(second.points) > 1 and first.points[-1, 0] > first.points[-2, 0] and link[1] > 0.5:
        between = [end + link * (0.6, 0.4)]
    else:
        between = []
    points = np.vstack([first.points, *between, second.points])
    corners: Booleans = np.concatenate([first.corners, [False] * len(between), second.corners])
    corners = corners.astype(bool)
    for at in (len(first.points) - 1, len(points) - len(second.points)):
        if 0 < at < len(points) - 1:
            before, after = points[at] - points[at - 1], points[at + 1] - points[at]
            corners[at] = before @ after < -0.45 * np.hypot(*before) * np.hypot(*after)
    return Stroke(points, corners, late=False)


def _curve(stroke: Stroke, writer: SyntheticWriter) -> Floats:
    """A spline through the points, then smoothed in time as a moving hand smooths it."""
    points = stroke.points
    chords = np.diff(points, axis=0)
    lengths = np.hypot(*chords.T)[:, None] + 1e-9
    units = chords / lengths
    through = np.vstack([units[:1], (units[1:] + units[:-1]) * 0.58, units[-1:]]) * writer.roundness
    corners = stroke.corners[:, None]
    leaving = np.where(corners[:-1], 0.4 * units, through[:-1]) * lengths
    arriving = np.where(corners[1:], 0.4 * units, through[1:]) * lengths
    pieces = _HERMITE @ np.stack([points[:-1], leaving, points[1:], arriving], axis=1)
    path = np.vstack([pieces.reshape(-1, 2), points[-1:]])
    window = np.exp(-0.5 * (np.arange(-6, 7) / (0.5 + 2 * writer.haste)) ** 2)
    padded = path[np.arange(-6, len(path) + 6).clip(0, len(path) - 1)]
    smooth: Floats = np.lib.stride_tricks.sliding_window_view(padded, 13, axis=0) @ window
    smooth /= window.sum()
    # Cutting corners would otherwise make a hasty writer's letters shorter than stated.
    smooth[:, 1] += (smooth[:, 1].clip(0, 1) - 0.5) * 0.12 * writer.haste**2
    return smooth
