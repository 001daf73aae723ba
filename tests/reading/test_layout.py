import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from zelig.errors import UnreadableError
from zelig.reading.sources import find_sources, read_page

ALTO = """<?xml version="1.0"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
<Tags><OtherTag ID="M" LABEL="MainZone:column#1"/><OtherTag ID="N" LABEL="MarginTextZone"/></Tags>
<Layout><Page WIDTH="400" HEIGHT="200"><PrintSpace>
<TextBlock TAGREFS="M" HPOS="90" VPOS="10" WIDTH="300" HEIGHT="180">
<TextLine><Shape><Polygon POINTS="100 20 380 20 380 60 100 60"/></Shape></TextLine>
<TextLine HPOS="100" VPOS="80" WIDTH="280" HEIGHT="40"/></TextBlock>
<TextBlock TAGREFS="N"><TextLine HPOS="0" VPOS="140" WIDTH="80" HEIGHT="40"/></TextBlock>
</PrintSpace></Page></Layout></alto>"""
PAGE = """<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">
<Page imageWidth="400" imageHeight="200">
<TextRegion custom="readingOrder {index:0;} structure {type:paragraph;}">
<Coords points="90,10 390,10 390,190 90,190"/>
<TextLine><Coords points="100,20 380,20 380,60 100,60"/></TextLine>
<TextLine><Coords points="100,80 380,80 380,120 100,120"/></TextLine></TextRegion>
<TextRegion type="marginalia">
<TextLine><Coords points="0,140 80,140 80,180 0,180"/></TextLine></TextRegion>
</Page></PcGts>"""
MAIN, MARGIN = [[100, 20], [100, 80]], [[0, 140]]


def read(folder, xml, place="pages/a.b.xml", size=(400, 200), **options):
    for name in ("pages", (folder / place).parent):
        (folder / name).mkdir(parents=True, exist_ok=True)
    Image.new("L", size, 255).save(folder / "pages/a.b.png")
    (folder / place).write_text(xml)
    (source,) = find_sources(folder / "pages", **options)
    return read_page(source)


def corners(page):
    return [area[0].tolist() for area in page.areas]


@pytest.mark.parametrize("xml", [ALTO, PAGE], ids=["alto", "page"])
@pytest.mark.parametrize("folder", ["pages", "pages/alto", "pages/page", "alto", "page"])
def test_the_main_text_is_found_where_exports_put_it(tmp_path, xml, folder):
    page = read(tmp_path, xml, f"{folder}/a.b.xml")
    assert corners(page) == MAIN
    assert page.layout_file == str(tmp_path / folder / "a.b.xml")


def test_naming_or_ignoring_the_layout(tmp_path):
    assert read(tmp_path, ALTO, "other/a.b.xml").areas == ()
    for named in ("other", "other/a.b.xml"):
        assert corners(read(tmp_path, ALTO, "other/a.b.xml", layout=tmp_path / named)) == MAIN
    page = read(tmp_path, ALTO, layout=False)
    assert (page.areas, page.layout_file) == ((), None)


def test_choosing_zones(tmp_path):
    assert corners(read(tmp_path, ALTO, zones=["margintext"])) == MARGIN
    assert corners(read(tmp_path, ALTO, zones=["MainZone", "MarginTextZone"])) == MAIN + MARGIN
    assert corners(read(tmp_path, PAGE, zones=["all"])) == MAIN + MARGIN
    with pytest.raises(UnreadableError, match=r"no zone of type stamp.*marginalia, paragraph"):
        read(tmp_path, PAGE, zones=["stamp"])


def test_untyped_zones_and_zones_without_lines(tmp_path):
    assert corners(read(tmp_path, ALTO.replace('TAGREFS="M"', ""))) == MAIN
    assert corners(read(tmp_path, PAGE.replace("TextLine", "Other"))) == [[90, 10]]


def test_a_layout_follows_the_image_size_and_the_region(tmp_path):
    assert corners(read(tmp_path, ALTO, size=(200, 100))) == [[50, 10], [50, 40]]
    assert corners(read(tmp_path, ALTO, region="50,70,300,100")) == [[50, 10]]
    assert read(tmp_path, ALTO, region="0,130,90,60").layout_file is None
    with pytest.raises(UnreadableError, match=r"cropped or turned.*--no-layout"):
        read(tmp_path, ALTO, size=(200, 400))


def test_other_xml_beside_an_image_is_not_a_layout(tmp_path):
    assert read(tmp_path, "<form><line/></form>").areas == ()


def test_entities_are_never_resolved(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    doctype = f'<!DOCTYPE PcGts [<!ENTITY x SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>'
    with pytest.raises(UnreadableError, match="entities"):
        read(tmp_path, doctype + PAGE.replace("</Page>", "&x;</Page>"))


@settings(derandomize=True, deadline=None, database=None, max_examples=80)
@given(
    st.sampled_from([ALTO, PAGE]),
    st.integers(80, 540),
    st.sampled_from(["", "nan", "-", "1e99", " ", ",", "<", "0", '"']),
)
def test_a_damaged_layout_gives_polygons_or_a_message(tmp_path_factory, xml, at, text):
    try:
        page = read(tmp_path_factory.getbasetemp() / "damaged", xml[:at] + text + xml[at + 3 :])
    except UnreadableError as error:
        assert "a.b.xml" in str(error)
    else:
        assert all(len(area) >= 3 and abs(area).max() < 1e8 for area in page.areas)
