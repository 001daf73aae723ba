"""Writing a trained network as ONNX, with its calibration."""

import json
import logging
import warnings
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import nn

from zelig.demographics.calibration import Calibration, HeldOut, fit_calibration
from zelig.demographics.classes import Trait
from zelig.demographics.clips import HEIGHT, LETTERS_PER_CLIP, WIDTH
from zelig.demographics.corpus import ClipSet
from zelig.demographics.labels import group_means
from zelig.demographics.network_model import FACTS, INPUT
from zelig.demographics.training import score_clips
from zelig.files import written_whole


def calibrate_network(network: nn.Sequential, validation: ClipSet) -> Calibration:
    """Fit on the mean scores of the validation clips' lines and writers."""
    scores, sizes = score_clips(network, validation), []
    for groups in (validation.lines, validation.writers):
        _, first, group = np.unique(groups, return_index=True, return_inverse=True)
        letters = np.bincount(group) * LETTERS_PER_CLIP
        truth, writers = validation.truth[first], validation.writers[first]
        sizes.append(HeldOut(group_means(scores, group), letters, truth, writers))
    return fit_calibration(sizes)


def export_network(
    network: nn.Sequential,
    trait: Trait,
    calibration: Calibration,
    writers: tuple[str, ...],
    path: Path,
) -> None:
    """One file that `load_model` reads. `writers` are the keys of those it has seen."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The exporter warns of its own insides.
        program = torch.onnx.export(
            network.cpu().eval(),
            (torch.zeros(2, 1, HEIGHT, WIDTH),),
            input_names=[INPUT],
            dynamic_shapes=({0: "clips"},),
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    for node in program.model.graph:
        node.metadata_props.clear()  # Stack traces, which name the trainer's folders.
    facts = {"trait": trait, "calibration": asdict(calibration), "writers": writers}
    program.model.metadata_props[FACTS] = json.dumps(facts)
    with written_whole(path) as draft:
        program.save(draft, external_data=False)
