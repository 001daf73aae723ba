import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zelig.errors import TableError
from zelig.reading.labels import read_labels, source_of
from zelig.reading.page import Region
from zelig.reading.sources import Source
from zelig.reading.tables import read_table

HEADER = "path,page,region,dpi,writer,gender,handedness\n"
CLEAN = HEADER + 'scans/a.tif,2,"1,2,30,40",300,007,female,left\nb.png,,,,Zoë,male,right\n'
SEMICOLONS = (
    HEADER.replace(",", ";")
    + "scans/a.tif;2;1,2,30,40;300,0;007;F;L\nb.png;;;;Zoë;m;Right-handed\n"
)


def labels(folder, text):
    (folder / "labels.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_labels(folder / "labels.csv")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        SEMICOLONS.replace(";", " ;\u00a0"),
        "sep=;\n" + SEMICOLONS,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(HEADER, HEADER.upper()),
        "Box 12, letters,,,,,\n\n" + CLEAN.replace("\n", "\n,,,,,,\n\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("/", "\\"),
        CLEAN.replace(",2,", ",2.0,", 1).replace("png,,,", "png,NA,-,n/a"),
        CLEAN.replace("007", "'007"),
        CLEAN.replace("007", '"=""007"""'),
        CLEAN.replace("ë", "e\u0308"),
        CLEAN.replace("b.png", HEADER + "b.png"),
        CLEAN.replace(",300,", ",3.000E+02,"),
        f"```csv\n{CLEAN}```\n",
        CLEAN + "Total,2,,600,2,2,2\n",
        CLEAN + ",,,,Grand Total,2,\n",
    ],
    ids=range(20),
)
def test_every_way_of_saving_gives_the_same_sources(tmp_path, text):
    first = {"page": 2, "region": Region(1, 2, 30, 40), "dpi": 300, "writer": "007"}
    assert labels(tmp_path, text) == [
        Source(str(tmp_path / "scans/a.tif"), gender="female", handedness="left", **first),
        Source(str(tmp_path / "b.png"), writer="Zoë", gender="male", handedness="right"),
    ]


def test_a_file_or_a_writer_may_be_called_total(tmp_path):
    (tmp_path / "total").touch()
    rows = labels(tmp_path, "writer,path\nTotal,a.png\n,total\nTotal,2\n")
    assert [row.path for row in rows] == [str(tmp_path / "a.png"), str(tmp_path / "total")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,writer\na.png,x\n", "no header row with the columns path"),
        ("path,writer\n", "no rows"),
        ("path,writer,Writer\na,b,c\n", "two columns named writer"),
        ("path,writer\n,Ada\n", "line 2: the path cell is empty"),
        ("path,writer\na.png,Lovelace, Ada\n", "line 2: it has more cells"),
        ('path,writer\na.png,"Ada\nb.png,Ben\n', "line 2: .*unclosed quote"),
        ("path,gender\n\na.png,1\n", "line 3: gender is '1'; write male or female"),
        ("path;dpi\na.png;1.200\n", "thousands separator"),
        ("path,page\na.png,0\n", "line 2: pages are counted from 1"),
        ("path,page\na.png,1.5\n", "not a whole number"),
        ("path,region\na.png,1 2 3\n", "line 2: region"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
    ],
    ids=range(13),
)
def test_what_is_ambiguous_is_named(tmp_path, text, message):
    with pytest.raises(TableError, match=message):
        labels(tmp_path, text)


def test_a_table_of_pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text("Known;Questioned;Questioned page\nk.png;/q.pdf;3\n")
    (row,) = read_table(tmp_path / "pairs.csv", ["questioned", "known"], ["questioned_page"])
    assert source_of(row, "questioned", "questioned_") == Source("/q.pdf", page=3)
    assert source_of(row, "known", "known_") == Source(str(tmp_path / "k.png"))


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    st.lists(st.text('07aé ,;|"', min_size=1).map(str.strip).filter(bool), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_names_survive(tmp_path_factory, names, delimiter, quoting):
    table = tmp_path_factory.getbasetemp() / "names.csv"
    with table.open("w", newline="", encoding="utf-8") as file:
        rows = [("writer", "path"), *((name, "a.png") for name in names)]
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    assert [source.writer for source in read_labels(table)] == names


@settings(derandomize=True, deadline=None, database=None, max_examples=80)
@given(st.text('a1,;"\n\r\0.- ', max_size=30))
def test_any_text_gives_sources_or_a_table_error(tmp_path_factory, body):
    try:
        sources = labels(tmp_path_factory.getbasetemp(), HEADER + body)
    except TableError as error:
        assert "labels.csv" in str(error)
    else:
        assert all(source.path for source in sources)
