"""`zelig evaluate pairs`."""

from zelig.api.encoders import choose_encoder
from zelig.api.outputs import OutputGuard
from zelig.cli.evaluate_writers import Dataset, Lines, WholeForms, Words, chosen_units, note_refused
from zelig.cli.evidence_options import PopulationPath, ReportPath
from zelig.cli.options import Batch, EncoderPath
from zelig.cli.output import Output, note
from zelig.errors import UsageError
from zelig.evidence.population import load_population
from zelig.experiments.pairs import evaluate_pairs as evaluate
from zelig.experiments.pairs_report import figure_table, write_pairs_report
from zelig.experiments.samples import encode_dataset


def evaluate_pairs(
    dataset: Dataset,
    batch: Batch,
    output: Output,
    lines: Lines = False,
    words: Words = False,
    whole_forms: WholeForms = False,
    report: ReportPath = None,
    population: PopulationPath = None,
    encoder: EncoderPath = None,
) -> None:
    """Measure likelihood ratios: Cllr and misleading evidence, with plots in the report."""
    reference, identity = load_population(population), choose_encoder(encoder).identity
    if reference.encoder != identity:
        raise UsageError("the population was made with another encoder; name that with --encoder")
    if report:
        OutputGuard(dataset).check(report)
    units = chosen_units(lines, words)
    samples = encode_dataset(
        dataset, units, whole_forms=whole_forms, cases=True, encoder=encoder, **batch.options
    )
    results = [evaluate(samples, unit, reference, identity) for unit in units]
    output.show(figure_table(results) if output.for_people else results)
    note_refused(samples, output)
    if report:
        write_pairs_report(results, dataset, reference, report)
        note(f"Wrote {report}")
