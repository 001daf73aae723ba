import pytest

from zelig.errors import TableError
from zelig.reading.datasets import read_dataset
from zelig.reading.iam import read_forms
from zelig.reading.page import Region

FORM = """<!DOCTYPE form SYSTEM 'form-metadata.dtd'><form id="{id}" writer-id="007">
<handwritten-part><line id="{id}-00" text="to be" slant="90000">
<word text="to"><cmp x="100" y="700" width="20" height="40"/>
<cmp x="125" y="715" width="25" height="30"/></word><word text="be"/>
</line></handwritten-part></form>"""


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_folder_for_each_writer(tmp_path):
    make(tmp_path, dict.fromkeys(["ben/1.png", "007/old/2.png", "007/Thumbs.db", "loose.png"], ""))
    assert [source.writer for source in read_dataset(tmp_path)] == ["007", "ben", None]


def test_a_label_table_is_sorted_by_path(tmp_path):
    make(tmp_path, {"labels.csv": "path,writer\nb.png,Ben\na.png,Ada\n"})
    assert [source.writer for source in read_dataset(tmp_path)] == ["Ada", "Ben"]


def test_the_official_layout_of_iam(tmp_path):
    make(tmp_path, {f"xml/{id}.xml": FORM.format(id=id) for id in ("a01-000u", "e01-014")})
    make(tmp_path, {"formsA-D/a01-000u.png": "", "lines/a01/a01-000u-00.png": ""})
    (source,) = read_dataset(tmp_path)
    assert (source.path, source.writer) == (str(tmp_path / "formsA-D/a01-000u.png"), "007")
    with_image, without = read_forms(tmp_path)
    assert without.image is None
    (line,) = with_image.lines
    assert (line.box, line.attributes["slant"]) == (Region(100, 700, 50, 45), "90000")
    assert with_image.handwriting == Region(80, 680, 90, 85)


def test_what_is_no_data_set(tmp_path):
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(TableError):
            read_dataset(path)
