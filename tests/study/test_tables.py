"""Reading CSV and ARFF, as people and spreadsheets save them."""

import random

import pandas as pd
import pytest

from metrix.errors import MetrixError
from metrix.tabular import grid
from metrix.tabular.reading import WEIGHT, parse_table, read_table

CSV = "name,loc,cam,bug\nCart,1200,0.5,1\nLine,7,0.25,0\nTax,30,,0\n"
ARFF = """% a comment
@RELATION shop
@attribute name string
@attribute 'loc' numeric
@attribute cam real
@attribute bug {0,1}
@DATA
'Cart',1200,0.5,1 % a remark
% another
"Line", 7, 0.25, 0

{0 'Tax', 1 30, 2 ?}
"""
EXPECTED = pd.DataFrame(
    {
        "name": ["Cart", "Line", "Tax"],
        "loc": [1200.0, 7, 30],
        "cam": [0.5, 0.25, None],
        "bug": [1.0, 0, 0],
    }
)
GERMAN = CSV.replace(",", ";").replace(".", ",")
SAVED = {
    "plain": CSV.encode(),
    "arff": ARFF.encode(),
    "arff from Windows": ARFF.replace("\n", "\r\n").encode("utf-8-sig"),
    "arff with tabs": ARFF.replace("'Cart',1200,0.5,1", "'Cart'\t1200\t0.5\t'1'").encode(),
    "arff with tabs and commas": ARFF.replace('"Line", 7,', '"Line"\t7 ').encode(),
    "arff with a last comma": ARFF.replace("0.25, 0", "0.25, 0,").encode(),
    "arff with weights": ARFF.replace("0.5,1", "0.5,1,{2}")
    .replace("0.25, 0", "0.25, 0 { 0.5 }")
    .replace("2 ?}", "2 ?}, {1e-3}")
    .replace("{0,1}", "{0 1} {3}")
    .encode(),
    "arff that declares other words": ARFF.replace("{0,1}", "{False,True}")
    .replace("2 ?}", "2 ?, 3 0}")
    .encode(),
    "byte order mark": CSV.encode("utf-8-sig"),
    "unicode text": CSV.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac": CSV.replace("\n", "\r").encode(),
    "decimal commas": GERMAN.encode(),
    "German thousands": GERMAN.replace("1200", "1.200").encode(),
    "English thousands": CSV.replace("1200", '"1,200"').encode(),
    "quoted decimal commas": CSV.replace("0.5", '"0,5"').replace("0.25", '"0,25"').encode(),
    "per cent": CSV.replace("0.5", "50%").replace("0.25", "25 %").encode(),
    "delimiter line": f"sep=;\n{GERMAN}".encode(),
    "title": f"Metrics,,,\nExported by:,Ada,,\n,,,\n{CSV}".encode(),
    "total and note": f"{CSV},,,\nTotal,1237,0.75,1\nSource: our build\n".encode(),
    "code fence": f"```csv\n{CSV}```\n".encode(),
    "padding": CSV.replace(",", " ; ").replace("\n", " ; \n").encode(),
    "empty first column": "".join(f",{line}\n" for line in CSV.splitlines()).encode(),
    "headings again": CSV.replace("Line", "name,loc,cam,bug\nLine").encode(),
    "missing spelled out": CSV.replace(",,", ",N/A,").encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_gives_the_same_table(content):
    table = parse_table(content).reset_index(drop=True).drop(columns=WEIGHT, errors="ignore")
    pd.testing.assert_frame_equal(table, EXPECTED)


def test_a_row_without_a_weight_weighs_one():
    table = parse_table(b"@relation r\n@attribute x real\n@data\n7,{2}\n8\n{0 9}, {.5}\n")
    assert table.to_dict("list") == {"x": [7, 8, 9], WEIGHT: [2, 1, 0.5]}


@pytest.mark.parametrize("spelling", [{}, {",": ";", ".": ","}, {"\n": ",\n"}])
def test_rows_that_a_joined_table_lacks_end_early(spelling):
    text = "loc,cam,fixes,bug\n" + "7,0.5\n" * 5 + "8,0.5,1,0\n" * 2
    table = parse_table(text.translate(str.maketrans(spelling)).encode())
    assert table.count().to_dict() == {"loc": 7, "cam": 7, "fixes": 2, "bug": 2}


def test_declared_words_are_categories_even_where_they_look_like_gaps_or_numbers():
    header = "@relation r\n@attribute n {none,1,2,'a, {3}'}\n@attribute x real\n@data\n"
    table = parse_table(f"{header}none,1\n1,1\n2,1\n?,1\n{{1 5}}\n'a, {{3}}'\t1\n".encode())
    assert table["n"].cat.codes.tolist() == [0, 1, 2, -1, 0, 3]
    assert not table.attrs


def test_releases_stay_text_and_repeated_headings_are_numbered():
    table = parse_table(b"name,release,name,loc\nant,1.1,A,1\nant,1.10,B,2\n")
    assert list(table) == ["name", "release", "name.1", "loc"]
    assert table["release"].tolist() == ["1.1", "1.10"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ("loc,bug\n", "no rows"),
        ("1,2\n3,4\n", "line 1 holds values, not headings"),
        ("just some words\nand more\n", "found no columns"),
        ("a,b,c\n1,2,3\n4,5\n", "line 3 has 2 cells, but there are 3 columns"),
        ("a,b,c\n1,2,3\n" + "4,5\n" * 9, "line 3 has 2 cells"),
        ("a,b,c,d\n1,2,3,4\n4,5\n", "line 3 has 2 cells"),
        ("@attribute x real\n@data\n1,{-2}\n", "line 3: a row's weight must be 0, or"),
        ("@attribute x real\n@data\n1,{0}\n", "every row has the weight 0"),
        ("a,b,c\n1,2,3\n4,5,6,7\n", "line 3 has 4 cells"),
        ("loc,bug\n1,0\n2,1\n3O,0\n", "line 4, column loc: '3O' is not a number"),
        ("loc,bug\n1,0\n1e999,1\n", "line 3, column loc: '1e999' is too large"),
        ("loc;bug\n1.234;0\n7;1\n", "'1.234' may hold decimals or thousands"),
        ("loc;bug\n1.5;0\n2,5;1\n", "another decimal mark"),
        ("PK\x03\x04", "save the sheet as CSV"),
        ("@relation r\n@attribute a relational\n@data\n", "line 2: a relational attribute"),
        ("@relation r\n@attribute a string\n@data\n'a'b\n", "line 4 has text after a closing"),
        ("@relation r\n@attribute a real\n", "no @data line"),
        ("@relation r\n@attribute a real\n@data\n{3 1}\n", "line 4: '3 1' is not a column"),
    ],
)
def test_bad_input_names_its_cause(content, cause):
    with pytest.raises(MetrixError, match=cause):
        parse_table(content.encode())


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(MetrixError, match=r"cannot read .*gone\.csv: No such file"):
        read_table(tmp_path / "gone.csv")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(grid.MAX_BYTES + 1)
    with pytest.raises(MetrixError, match=r"huge\.csv: larger than the limit of 256 MiB"):
        read_table(tmp_path / "huge.csv")


@pytest.mark.parametrize(
    ("columns", "lines", "cause"),
    [
        (2001, 1, "2,000 columns"),
        (2, 1_000_001, "1,000,000 lines"),
        (1000, 50_001, "50,000,000 cells"),
    ],
)
def test_limits_are_checked_before_the_rows_are_read(columns, lines, cause):
    content = ",".join(f"c{at}" for at in range(columns)) + "\n" * (lines + 1)
    with pytest.raises(MetrixError, match=f"larger than the limit of {cause}"):
        parse_table(content.encode())


def mutated(content, chance):
    pieces = [*b",;\t\n\r\"'{}%?@\\\0\xff .-e9", *content[:40]]
    content = bytearray(content)
    for _ in range(chance.randint(1, 5)):
        at = chance.randrange(len(content) + 1)
        content[at : at + chance.choice([0, 0, 1, 9])] = chance.choices(
            pieces, k=chance.randrange(3)
        )
    return bytes(content)


def test_mutated_files_give_a_table_or_a_message():
    chance, outcomes = random.Random(0), set()
    for _ in range(1500):
        try:
            outcomes.add(type(parse_table(mutated(chance.choice([*SAVED.values()]), chance))))
        except MetrixError:
            outcomes.add(MetrixError)
    assert outcomes == {pd.DataFrame, MetrixError}
