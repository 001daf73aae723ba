"""The experiments of Wang, Li and Cai: Tables 1 and 2, the cross-tests and transfer learning."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from zelig.api.batch import ink_of
from zelig.arrays import Pixels
from zelig.demographics.checkpoints import Check, Run
from zelig.demographics.classes import CLASSES, Trait
from zelig.demographics.corpus import ClipSet, Corpus
from zelig.demographics.network_model import ink_strips
from zelig.demographics.recipes import Recipe, budget_for, for_transfer, narrowed
from zelig.demographics.splits import SplitBy
from zelig.demographics.training import Task, best_network, score_clips, train_network
from zelig.demographics.transfer import search_transfer, training_error
from zelig.experiments.trait_figures import Answers, Figures, measure_answers
from zelig.reading.page import Page
from zelig.synthetic.cameras import phone_photo

SPLITS: tuple[SplitBy, ...] = ("writer", "clip")

Progress = Callable[[str, int, int | None], None]
"""Takes a run's title, the clips that it has seen, and the most that it may see."""

_SHARE_FOR_SKEWED = 1 / 6
_CLIPS_FOR_TRAINING_ERROR = 1000


@dataclass(frozen=True)
class Settings:
    width: float
    epochs: float
    test_clips: int
    seed: int = 0


@dataclass(frozen=True)
class Corpora:
    iam: Corpus
    second: Corpus
    tough: Callable[[], Corpus]
    """Called when the networks have been trained."""


@dataclass(frozen=True)
class Result:
    """One network on one test set: "iam", "second" or "tough"."""

    experiment: str
    split: SplitBy
    network: str
    tested_on: str
    clips: Figures
    writers: Figures


@dataclass(frozen=True)
class Training:
    split: SplitBy
    network: str
    recipe: Recipe
    clips: int
    seconds: float
    cpu_seconds: float
    levelled_off: bool
    checks: list[Check]


@dataclass
class Reproduction:
    settings: Settings
    results: list[Result] = field(default_factory=list)
    trainings: list[Training] = field(default_factory=list)
    training_errors: dict[tuple[SplitBy, str], float] = field(default_factory=dict)


def reproduce(
    corpora: Corpora, settings: Settings, folder: Path, progress: Progress
) -> Reproduction:
    """Checkpoints are kept in `folder`, so a second call carries on where the first stopped."""
    found = Reproduction(settings)
    studies = [_Study(corpora, split, found, folder, progress) for split in SPLITS]
    for study in studies:
        study.on_iam()
        study.on_second_script()
    tough = corpora.tough().clips("gender")
    for study in studies:
        study.test("table 1", "iam-gender", "tough", tough)
        study.test("cross-test", "second-scratch", "tough", tough)
    return found


def photographed_strips(page: Page) -> list[Pixels]:
    """The lines that are found in a simulated phone photo of the page."""
    photo = phone_photo(page.pixels, zlib.crc32(Path(page.path).name.encode(errors="replace")))
    return ink_strips(ink_of(Page(page.path, page.number, photo)))


@dataclass
class _Study:
    """All the experiments under one way of splitting."""

    corpora: Corpora
    split: SplitBy
    found: Reproduction
    folder: Path
    progress: Progress
    runs: dict[str, Run] = field(default_factory=dict)

    def on_iam(self) -> None:
        settings = self.found.settings
        recipe = narrowed("iam", settings.width, settings.seed)
        for trait in CLASSES:
            name, parts = f"iam-{trait}", self._parts(self.corpora.iam, trait)
            balanced = self._train(name, recipe, parts)
            self.test("table 1", name, "iam", parts[2], trait)
            # Only the loss differs, so the balanced network is a start that saves most of the time.
            skewed = replace(recipe, balanced=False)
            self._train(f"{name}-skewed", skewed, parts, balanced, _SHARE_FOR_SKEWED)
            self.test("table 1", f"{name}-skewed", "iam", parts[2], trait, "skewed")

    def on_second_script(self) -> None:
        settings, parts = self.found.settings, self._parts(self.corpora.second, "gender")
        source, test = self.runs["iam-gender"], parts[2]
        self.test("table 1", "iam-gender", "second", test)
        recipe = narrowed("hit-mw", settings.width, settings.seed)
        scratch = self._train("second-scratch", recipe, parts)
        self.test("table 2", "second-scratch", "second", test)
        self.test("cross-test", "second-scratch", "iam", self._parts(self.corpora.iam, "gender")[2])

        def fine_tune(name: str, recipe: Recipe) -> Run:
            run = self._train(f"transfer-{name}", recipe, parts, source)
            self.test("transfer", f"transfer-{name}", "second", test)
            return run

        recipe = for_transfer(source.recipe, settings.seed)
        seen = parts[0].sample(_CLIPS_FOR_TRAINING_ERROR)
        errors = {"second-scratch": training_error(scratch, seen)}
        errors["transfer-default"] = training_error(fine_tune("default", recipe), seen)
        for attempt in search_transfer(recipe, errors["second-scratch"], fine_tune, seen):
            errors[f"transfer-{attempt.name}"] = attempt.training_error
        self.found.training_errors |= {(self.split, name): e for name, e in errors.items()}

    def test(
        self,
        experiment: str,
        network: str,
        tested_on: str,
        clips: ClipSet,
        trait: Trait = "gender",
        test_set: str = "balanced",
    ) -> None:
        clips = clips.sample(self.found.settings.test_clips)
        log_odds = score_clips(best_network(self.runs[network]), clips)
        answers = Answers(clips.truth, log_odds, clips.writers)
        of_clips = measure_answers(answers, trait, "clip", test_set)
        of_writers = measure_answers(answers.pooled(clips.writers), trait, "writer", test_set)
        result = Result(experiment, self.split, network, tested_on, of_clips, of_writers)
        self.found.results.append(result)

    def _parts(self, corpus: Corpus, trait: Trait) -> tuple[ClipSet, ClipSet, ClipSet]:
        return corpus.clips(trait).split(self.split, self.found.settings.seed)

    def _train(
        self,
        name: str,
        recipe: Recipe,
        parts: tuple[ClipSet, ClipSet, ClipSet],
        start: Run | None = None,
        share: float = 1.0,
    ) -> Run:
        settings, (training, validation, _) = self.found.settings, parts
        budget = budget_for(len(training), settings.epochs * share)
        budget = replace(budget, check_clips=min(budget.check_clips, settings.test_clips))
        # A run that starts from other weights is another run.
        suffix = f"-from-{start.clips}" if start else ""
        file = self.folder / f"{self.split}-{name}-{settings.width:g}-{settings.seed}{suffix}"
        task = Task(training, validation, Path(f"{file}.checkpoint"), start.best if start else None)
        title = f"{name}, split by {self.split}"
        run = train_network(
            task, recipe, budget, lambda at: self.progress(title, at.clips, budget.clips)
        )
        self.runs[name] = replace(run, latest={}, optimiser={})
        levelled = run.checks_since_best >= budget.patience
        self.found.trainings.append(
            Training(
                self.split,
                name,
                recipe,
                run.clips,
                run.seconds,
                run.cpu_seconds,
                levelled,
                run.checks,
            )
        )
        return run
