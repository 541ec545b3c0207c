import zipfile
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from misfortune.budget import Budget
from misfortune.reading.puzzle import read
from misfortune.reading.words import read_words
from tests.refusals import refused
from tests.sent import file


def decode(data):
    return file(data).decoded


SHORT = [
    "",
    "a",
    "ab",
    "2 2\nqz\nxj\n",
    "é",
    "año\n",
    "ÁRBOL\r\nÑ",
    "œuf",
    "é,è;ê\tç",
    "ßüß",
    "É É",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", SHORT)
def test_short_files_are_read_as_written(text, encoding):
    assert decode(text.encode(encoding)) == (text.replace("\r", ""), "")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("árbol\nniño\ncorazón\nsol\n", "Windows-1252"),
        ("3 3\nñab\nqzx\nkjñ\n", "Windows-1252"),
        ("żółw\nłódź\ngęś\nksiążka\n", "Windows-1250"),
        ("собака\nокно\nберег\nмолоко\n", "Windows-1251"),
        ("собака\nокно\nберег\nмолоко\n", "KOI8-R"),
        ("γάτα\nσκύλος\nψάρι\n", "Windows-1253"),
        ("ışık\nağaç\nkapı\nyağmur\nbalık\nkadın\ngüneş\nyıldız\n", "Windows-1254"),
    ],
)
def test_an_older_encoding_is_read_and_named(text, encoding):
    assert decode(text.encode(encoding)) == (text, encoding)


@settings(deadline=None)  # The first example loads chardet.
@given(st.text(st.characters(categories=["L", "Nd", "Zs"])))
def test_any_alphabet_is_read_in_unicode(text):
    assert decode(text.encode()).text == text
    assert decode(f"\ufeff{text}".encode("utf-16-be")).text == text


def test_one_accent_far_into_a_file_is_read():
    text = "cat\n" * 50_000 + "café\n" + "dog\n" * 777
    assert decode(text.encode("cp1252")).text == decode(text.encode()).text == text


@pytest.mark.parametrize("data", [b"PK\3\4\0\0", b"a\0b"])
def test_a_binary_file_is_refused(data):
    with refused("not text"):
        decode(data)


def test_latin_code_pages_that_disagree_are_each_offered():
    data = "café\nnaïve\nrésumé\ncat\ndog\nhen".encode("cp1252")
    assert read_words(file(data)).others["Windows-1252"] == ["naïve"]
    assert "naïve" in read_words(file(data, encoding="Windows-1252")).words


@pytest.mark.parametrize(("name", "data"), [("list", b"%PDF-1.4 cat"), ("list.DOCX", b"PK\3\4")])
def test_a_document_is_told_what_to_send(name, data):
    with refused("Paste its words, or send a screenshot"):
        read_words(file(data, name))


def zipped(name, parts):
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for part, text in parts.items():
            archive.writestr(part, text)
    return file(data.getvalue(), name)


def xlsx(cells, padding=""):
    """Takes each cell's text by its place, such as B2."""
    rows = "".join(
        f'<row><c r="{place}" t="inlineStr"><is><t>{text}</t></is></c></row>'
        for place, text in cells.items()
    )
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r1" Type="{}" Target="{}"/></Relationships>'
    parts = {
        "_rels/.rels": link.format(f"{office}/officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link.format(f"{office}/worksheet", "worksheets/1.xml"),
        "xl/workbook.xml": '<workbook><sheets><sheet name="A" r:id="r1"/></sheets></workbook>',
        "xl/worksheets/1.xml": f"<worksheet><sheetData>{rows}</sheetData>{padding}</worksheet>",
    }
    return zipped("list.xlsx", parts)


def ods(*rows, down=1, across=1):
    """Each row is there `down` times, and each cell `across` times."""
    cell = (
        f'<table:table-cell table:number-columns-repeated="{across}" office:value-type="string">'
        "<text:p>{}</text:p></table:table-cell>"
    )
    row = f'<table:table-row table:number-rows-repeated="{down}">{{}}</table:table-row>'
    table = "".join(row.format("".join(map(cell.format, each))) for each in rows)
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="A">{table}</table:table>',
    }
    return zipped("list.ods", parts)


def test_a_spreadsheet_is_a_list_or_a_grid():
    cells = {"B2": "Word", "C2": "Clue", "B3": "cat", "C3": "purrs"}
    for sheet in xlsx(cells), ods(["Word", "Clue"], ["cat", "purrs"]):
        assert read_words(sheet).clues == {"cat": "purrs"}
    assert read(ods("cat", "dog"), None, Budget()).grid.rows == (tuple("cat"), tuple("dog"))


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx({"A1": "cat"}, padding=" " * (65 << 20)),
        lambda: xlsx({"A1": "cat", "XFD1048576": "dog"}),
        lambda: ods(["cat"], down=1_000_000, across=90),
    ],
)
def test_a_spreadsheet_that_unpacks_past_the_limits_is_refused(make):
    with refused("holds too much"):
        read_words(make())


def test_a_damaged_spreadsheet_is_refused():
    for sheet in file(xlsx({"A1": "cat"}).data[:200], "a.xlsx"), zipped("a.ods", {"a": "b"}):
        with refused("not valid XLSX"):
            read_words(sheet)
