import csv
import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ggc
from ggc import cli
from ggc.tables.features import choose_columns, read_features
from ggc.tables.layout import find_layout
from ggc.tables.numbers import parse_number
from ggc.tables.records import TableError, read_sheet

ROWS = "1.5,2\n1.25,3\n9.5,8\n9.75,7\n"
VALUES = [[1.5, 2], [1.25, 3], [9.5, 8], [9.75, 7]]
TWO = ["--algorithm", "acoc", "--clusters", "2"]


def read(text, header=None):
    sheet = read_sheet(text.encode())
    layout = find_layout(sheet, header)
    columns, _ = choose_columns(layout, [], [])
    return read_features(layout, columns, sheet.delimiter, None, False).values.tolist()


def with_first_column(heading, cells):
    rows = (f"{cell},{row}\n" for cell, row in zip(cells, ROWS.split(), strict=True))
    return f"{heading},x,y\n" + "".join(rows)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("x,y\n" + ROWS)
    return path


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "x,y\n" + ROWS.rstrip(),
        "\ufeffx,y\r\n" + ROWS.replace("\n", "\r\n"),
        "x,y\r" + ROWS.replace("\n", "\r"),
        "x\ty\n" + ROWS.replace(",", "\t"),
        "x;y\n" + ROWS.replace(",", ";").replace(".", ","),
        ROWS.replace(",", ";").replace(".", ","),
        "sep=|\nx|y\n" + ROWS.replace(",", "|"),
        "x    y\n" + ROWS.replace(",", "   "),
        "x, y\n" + ROWS.replace(",", ", "),
        "Survey of 2024,\n,\nx,y\n" + ROWS + "\n,\nSource: fictional\n",
        "x,y\n(mm),(kg)\n" + ROWS,
        "# exported, by hand, today\nx,y\n" + ROWS.replace("9.5", "# later\nx,y\n9.5"),
        "x,y,\n" + ROWS.replace("\n", ",\n"),
        "x,y\n" + ROWS.replace(",", " kg,"),
        "2019,2020\n" + ROWS,
        with_first_column("name", ['"Lee, A"', '"two\nlines"', "7", "Zoë"]) + "Total,22,20\n",
        with_first_column("rating", ["good", "average", "poor", "average"]),
        with_first_column("PatientID", [1007, 2, 530, 41]),
        with_first_column("Sample", [1007, 2, 530, 41]),
        with_first_column("Label", [1, 1, 2, 2]),
        with_first_column("seen", ["2024-01-05", "05.01.2024", "1/5/24", "10:30"]),
    ],
)
def test_tables_as_people_save_them(text):
    assert read(text) == VALUES


def test_row_numbers_and_numbered_headings_are_no_measurements():
    values = [[i * i + 0.5, 7.0 - i] for i in range(6)]
    body = "".join(f"{i},{x},{y}\n" for i, (x, y) in enumerate(values))
    assert read(",0,1\n" + body) == read("n,x,y\n" + body) == read(body) == values


def test_the_header_is_the_line_of_names_nearest_the_data():
    layout = find_layout(read_sheet(f"Site,Leeds\n\nx,y\nmm,kg\n{ROWS}".encode()))
    assert (layout.header.line, [record.line for record in layout.others]) == (3, [1, 4])


def test_whole_numbers_without_a_header_keep_their_first_row():
    assert read("1,2\n3,5\n8,9\n") == [[1, 2], [3, 5], [8, 9]]
    assert read("1,2\n3,5\n8,9\n", header=1) == [[3, 5], [8, 9]]


@pytest.mark.parametrize(
    ("cell", "decimal", "value"),
    [
        ("1,234.5", ".", 1234.5),
        ("1.234,5", ",", 1234.5),
        ("1\u202f234,5", ",", 1234.5),
        ("12,34,567", ".", 1234567),
        ("−1,5e3", ",", -1500),
        ("($12.50)", ".", -12.5),
        ("12.5%", ".", 0.125),
        ("1,5", ".", None),
        ("0,125", ".", None),
        ("1_000", ".", None),
        ("1e999", ".", None),
        ("10²", ".", None),
    ],
)
def test_numbers(cell, decimal, value):
    assert parse_number(cell, decimal) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1.5,abc\n" + ROWS, "line 2, column 'y': 'abc' is not"),
        ("x,y\n" + ROWS + "inf,3\n", "line 6, column 'x': 'inf' is not"),
        ("x,y\n" + ROWS + "4,\n", "line 6, column 'y': the value is missing"),
        ("x,y\n" + ROWS + "4,5,6\n", "line 6 has 3 cells"),
        ('x,y\n"1,2\n' + ROWS, "line 2 is not valid CSV"),
        ("x;y\n1,234;2\n5,678;3\n", "decimal mark or a thousands separator"),
        ("x\n1,5\n2,5\n", "decimal commas"),
        ("x,y\n1 kg,2\n2 kg,3\n5 lb,4\n", "line 4, column 'x': '5 lb'"),
        ("x,y\n", "no numbers"),
        ("", "empty"),
        ("PK\3\4\0\0\0", "not a text table"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(text, message):
    with pytest.raises(TableError, match=message):
        read(text)


@given(
    st.lists(st.text('ab ,;"\n\t=é', max_size=8), min_size=4, max_size=4), st.sampled_from(",;\t")
)
def test_any_text_cells_come_back_unchanged(notes, delimiter):
    rows = [
        ["x", "y", "note"],
        *([str(x), str(y), note] for (x, y), note in zip(VALUES, notes, strict=True)),
    ]
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(rows)
    sheet = read_sheet(saved.getvalue().encode())
    written = sheet.with_column({record.line: "7" for record in sheet.records}, 3)
    assert list(csv.reader(io.StringIO(written), delimiter=delimiter)) == [[*r, "7"] for r in rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_output_is_the_input_with_one_more_column(table, capsys, encoding):
    lines = ["Größen", "id;cluster;x;who", '007;1;1,50;"Zoë"', "9;1;1,0", "", "3;2;9,5;=A1"]
    added = ["", ";cluster_2", ";0", ";;0", "", ";1"]
    table.write_bytes("\r\n".join(lines).encode(encoding))
    output = table.with_name("out.csv")
    assert cli.main([str(table), *TWO, "-o", str(output)]) == 0
    assert output.read_bytes() == "\r\n".join(map(str.__add__, lines, added)).encode(encoding)
    report = capsys.readouterr().err
    assert "columns x." in report
    assert "id (identifier), cluster (class), who (text)" in report


def test_incomplete_rows_can_stay_unlabelled(table, capsys):
    table.write_text("x,y\n5,NA\n" + ROWS)
    assert cli.main([str(table), *TWO]) == 1
    assert capsys.readouterr().out == ""
    assert cli.main([str(table), *TWO, "--skip-incomplete"]) == 0
    assert capsys.readouterr().out.split()[1:3] == ["5,NA,", "1.5,2,0"]


@pytest.mark.parametrize(
    ("flags", "labels"),
    [
        ([], "0011"),
        (["--columns", "Y"], "0101"),
        (["--ignore", "1"], "0101"),
        (["--standardize"], "0101"),
    ],
)
def test_options_decide_what_counts(table, capsys, flags, labels):
    table.write_text("x,y\n0,0\n140,1\n260,0\n400,1\n")
    assert cli.main([str(table), *TWO, *flags]) == 0
    assert "".join(line[-1] for line in capsys.readouterr().out.split()[1:]) == labels


@pytest.mark.parametrize("name", ggc.__all__)
def test_every_algorithm_runs(table, capsys, name):
    points = np.random.default_rng(0).normal(size=(60, 2)) + np.repeat([[0], [30]], 30, axis=0)
    np.savetxt(table, points, delimiter=",")
    assert (name in cli.FIND_K) == ("n_clusters" not in getattr(ggc, name)().get_params())
    clusters = "2" if name in cli.NEED_K else "auto"
    assert cli.main([str(table), "--algorithm", name, "--clusters", clusters]) == 0
    labels = "".join(line[-1] for line in capsys.readouterr().out.split())
    assert labels in ("0" * 30 + "1" * 30, "1" * 30 + "0" * 30)


def test_plot(table):
    picture = table.with_name("clusters.PNG")
    assert cli.main([str(table), *TWO, "--plot", str(picture)]) == 0
    assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-o", "table.csv"], "never overwritten"),
        (["-o", "link.csv"], "never overwritten"),
        (["-o", "a.png", "--plot", "a.png"], "same file"),
        (["-o", "nowhere/out.csv"], "does not exist"),
        (["--plot", "plot.doc"], "must end in"),
        (["--algorithm", "acoc"], "Pass --clusters"),
        (["--algorithm", "mock", "--clusters", "3"], "Leave out --clusters"),
        (["--clusters", "0"], "positive"),
    ],
)
def test_wrong_usage(table, monkeypatch, capsys, flags, message):
    monkeypatch.chdir(table.parent)
    Path("link.csv").hardlink_to(table)
    with pytest.raises(SystemExit, match="2"):
        cli.main([str(table), *flags])
    assert message in capsys.readouterr().err


def test_a_failure_leaves_the_old_output_and_no_litter(table, monkeypatch):
    output = table.with_name("out.csv")
    output.write_text("old")
    opened = Path.open

    def full_disk_for_the_second(path, *args, **kwargs):
        if any(table.parent.glob(".*")):
            raise OSError(28, "No space left on device")
        return opened(path, *args, **kwargs)

    monkeypatch.setattr(Path, "open", full_disk_for_the_second)
    flags = ["-o", str(output), "--plot", str(table.with_name("plot.svg"))]
    assert cli.main([str(table), *TWO, *flags]) == 1
    assert {path.name for path in table.parent.iterdir()} == {"table.csv", "out.csv"}
    assert output.read_text() == "old"


def test_the_command_loads_nothing_heavy_before_parsing():
    code = "import sys, ggc.cli; sys.exit(bool({'numpy', 'numba'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
