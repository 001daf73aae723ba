"""Training one of the paper's networks on a data set, testing it and writing it as a model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from zelig.demographics.checkpoints import Run
from zelig.demographics.classes import Trait
from zelig.demographics.corpus import ClipSet
from zelig.demographics.export import calibrate_network, export_network
from zelig.demographics.labels import writer_keys
from zelig.demographics.recipes import Budget, Recipe, narrowed
from zelig.demographics.training import Task, best_network, score_clips, train_network
from zelig.demographics.transfer import Attempt, search_transfer, training_error
from zelig.experiments.trait_figures import Answers, Figures, both_test_sets

_CLIPS_FOR_TRAINING_ERROR = 2048


@dataclass(frozen=True)
class Job:
    """The clips, split three ways, and the model file. Checkpoints are kept beside it."""

    trait: Trait
    training: ClipSet
    validation: ClipSet
    test: ClipSet
    out: Path
    budget: Budget
    progress: Callable[[Run], None]

    def train(self, recipe: Recipe, start: Run | None = None, name: str = "") -> Run:
        checkpoint = Path(".".join(filter(None, (str(self.out), name, "checkpoint"))))
        task = Task(self.training, self.validation, checkpoint, start.best if start else None)
        return train_network(task, recipe, self.budget, self.progress)

    def search(self, recipe: Recipe, start: Run) -> list[Attempt]:
        """A network from scratch, and then the paper's search. Each run has the whole budget."""
        seen = self.training.sample(_CLIPS_FOR_TRAINING_ERROR)
        small = replace(narrowed("hit-mw", recipe.width, recipe.seed), balanced=recipe.balanced)
        scratch = self.train(small, name="scratch")
        error = training_error(scratch, seen)
        tried = search_transfer(recipe, error, lambda name, one: self.train(one, start, name), seen)
        return [Attempt("scratch", scratch, error), *tried]

    def finish(self, run: Run, by_writer: bool) -> list[Figures]:
        """Write the model, and measure the network on the test clips."""
        network, test = best_network(run), self.test
        calibration = calibrate_network(
            network, self.validation.sample(4 * self.budget.check_clips)
        )
        if not by_writer:  # Writers that it has seen cannot show how often its calls are right.
            calibration = replace(calibration, calls_right=None)
        clips = Answers(test.truth, score_clips(network, test), test.writers)
        seen = writer_keys([*self.training.writers, *self.validation.writers])
        export_network(network, self.trait, calibration, seen, self.out)
        levels = {
            "clip": clips,
            "line": clips.pooled(test.lines),
            "writer": clips.pooled(test.writers),
        }
        return [
            row
            for level, answers in levels.items()
            for row in both_test_sets(answers, self.trait, level, run.recipe.balanced)
        ]
