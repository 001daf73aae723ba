"""A trained network, run by ONNX Runtime without PyTorch."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.demographics.calibration import Calibration
from zelig.demographics.classes import Trait
from zelig.demographics.clips import MOST_LOG_ODDS, cut_clips, line_strip, normalise
from zelig.errors import ModelError
from zelig.ink.ink import Ink
from zelig.ink.lines import find_lines
from zelig.ink.networks import open_session

FACTS = "zelig.traits.network.1"
INPUT = "clips"

_MOST_CLIPS = 48
_CLIPS_AT_ONCE = 8


@dataclass(frozen=True, eq=False)
class NetworkModel:
    session: Any
    calibrations: dict[Trait, Calibration]
    writers: tuple[str, ...]

    def run(self, clips: Pixels) -> Floats:
        """The network's log odds (n, 1) for clips (n, 80, 320)."""
        ready = normalise(clips.astype(np.float32, order="C"))
        batches = np.array_split(ready, math.ceil(len(clips) / _CLIPS_AT_ONCE))
        scores = [self.session.run(None, {INPUT: batch})[0] for batch in batches]
        return np.asarray(np.concatenate(scores).clip(-MOST_LOG_ODDS, MOST_LOG_ODDS))

    def describe(self, ink: Ink) -> Floats:
        clips = [clip for strip in ink_strips(ink) for clip in cut_clips(strip)]
        if not clips:
            return np.zeros((0, 1), np.float32)
        return self.run(np.stack(clips[:: math.ceil(len(clips) / _MOST_CLIPS)]))

    def describe_clip(self, clip: Pixels) -> Floats:
        return self.run(clip[None])

    def scores(self, parts: Floats) -> dict[Trait, float]:
        return dict.fromkeys(self.calibrations, float(parts.mean()))

    def familiarity(self, parts: Floats, letters: float) -> float:
        """A network cannot tell, so its user must."""
        return 1.0


def ink_strips(ink: Ink) -> list[Pixels]:
    return [line_strip(line.mask) for line in find_lines(ink)]


def read_network_model(path: Path) -> NetworkModel:
    try:
        session = open_session(path)
    except Exception as error:  # ONNX Runtime's errors share no other base.
        raise ModelError(str(error)) from error
    facts = json.loads(session.get_modelmeta().custom_metadata_map[FACTS])
    calibrations = {facts["trait"]: Calibration(**facts["calibration"])}
    return NetworkModel(session, calibrations, tuple(facts["writers"]))
