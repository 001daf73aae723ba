import numpy as np

from zelig.experiments.samples import Sample
from zelig.experiments.writers import evaluate_writers


def pages(*described):
    """From (writer, whose style it shows); None for a page that was refused."""
    styles = dict(zip("abc", np.eye(3, dtype=np.float32), strict=True))
    return [
        Sample(
            unit="pages",
            writer=writer,
            vector=styles.get(style),
            error=None if style else "no handwriting found",
            letters=200,
            path=f"{sheet}.png",
            sheet=sheet,
        )
        for sheet, (writer, style) in enumerate(described)
    ]


def test_the_standard_protocol_keeps_lone_writers_and_counts_a_refusal_as_a_miss():
    figures = evaluate_writers(pages("aa", "aa", "ac", "bb", ("b", None), "bb", "cc"))
    assert (figures.writers, figures.queries, figures.top1.value) == (3, 4, 0.5)
    assert [(miss.path, miss.named) for miss in figures.misses] == [("2.png", "c"), ("4.png", None)]


def test_leave_one_out_never_finds_the_query_itself():
    figures = evaluate_writers(pages("aa", "ab", "bb", "cc", "cc"), protocol="leave-one-out")
    assert figures.queries == 4
    assert "1.png" in [miss.path for miss in figures.misses]
