import bz2
import gzip
import io
import lzma
import pickle
import random
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_tools import (
    Input,
    InputError,
    atomic_output,
    iter_inputs,
    limits,
    parse_input,
    read_document,
)
from corpus_tools.files import streams

MEMBERS = {"a.txt": b"Pain fell.", "b/c.txt.gz": gzip.compress(b"None died."), "._a.txt": b"x"}
NOISE = random.Random(0).randbytes(40_000)


def tar(members, mode="w"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode, format=tarfile.USTAR_FORMAT) as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.fixture
def walk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def walk(name, data):
        (tmp_path / name).write_bytes(data)
        return [(item.name, item.error or item.data) for item in iter_inputs([name])]

    return walk


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("x.tar", tar(MEMBERS)),
        ("x.tgz", tar(MEMBERS, "w:gz")),
        ("x.tar.xz", lzma.compress(tar(MEMBERS))),
        ("x.tar.bz2", bz2.compress(tar(MEMBERS), 1)),
        ("x.zip", zipped(MEMBERS)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_archives_from_a_file_and_from_standard_input(walk, monkeypatch, name, data):
    expected = [(f"{name}/a.txt", b"Pain fell."), (f"{name}/b/c.txt.gz", b"None died.")]
    assert walk(name, data) == expected
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert [item.data for item in iter_inputs(["-"])] == [b"Pain fell.", b"None died."]


def test_folders_are_sorted_and_filtered(tmp_path):
    for name in [
        "b.TXT",
        "a.html",
        "z/c.md",
        ".git/d.txt",
        "~$e.docx",
        "f.png",
        "a_files/frame.html",
    ]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Pain fell.")
    items = list(iter_inputs([tmp_path]))
    assert [item.name for item in items] == [
        str(tmp_path / n) for n in ("a.html", "b.TXT", "z/c.md")
    ]
    assert pickle.loads(pickle.dumps(items)) == items


def test_a_bad_member_costs_only_itself(walk):
    members = {"a.txt": b"Pain fell.", "b.txt.gz": gzip.compress(NOISE)[:99], "c.txt": b"Fine."}
    data = zipped(members, zipfile.ZIP_STORED).replace(b"Pain", b"Gain")
    (_, first), (_, second), (_, third) = walk("x.zip", data)
    assert "corrupt" in first
    assert "truncated" in second
    assert third == b"Fine."


@pytest.mark.parametrize(
    ("mode", "size"), [("w", 1024), ("w", 1100), ("w", 9000), ("w:gz", 30_000)]
)
def test_a_truncated_tar_gives_what_it_has_and_one_error(walk, mode, size):
    first, (_, error) = walk("x.tar", tar({"a.txt": b"Pain fell.", "b.txt": NOISE}, mode)[:size])
    assert first == ("x.tar/a.txt", b"Pain fell.")
    assert "truncated" in error


def test_limits_on_size_expansion_and_nesting(walk, monkeypatch):
    for module in (limits, streams):
        monkeypatch.setattr(module, "MAX_FILE_BYTES", 10**6)
    large = b"a" * (10**6 + 1)
    assert "limit of 1 MB" in walk("x.txt", large)[0][1]
    assert "limit of 1 MB" in walk("x.txt.gz", gzip.compress(large))[0][1]
    many = {f"{number}.txt": large[:500_000] for number in range(8)}
    assert "100 times" in walk("x.zip", zipped(many))[0][1]
    assert "100 times" in walk("x.tgz", tar(many, "w:gz"))[-1][1]
    assert "100 times" in walk("x.jsonl.gz", gzip.compress(b"{}" + b"\n" * 10**5))[-1][1]
    nested = b"Pain fell."
    for _ in range(6):
        nested = gzip.compress(nested)
    assert "more than 5 archives" in walk("x.gz", nested)[0][1]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BAD_FILES = {
    "empty.txt": (b"", "is empty"),
    "blank.txt": (b" \r\n", "is empty"),
    "noise.txt": (NOISE, "binary"),
    "zeros.txt": (bytes(500), "binary"),
    "dots.txt": (b"... !!", "no body text"),
    "long.txt": (b"a" * 5_000_001, "limit of 5,000,000"),
    "text.pdf": (b"Not found", "not the PDF"),
    "old.doc": (b"\xd0\xcf\x11\xe0", "save it as"),
    "sheet.xlsx": (zipped({"[Content_Types].xml": b""}), "not supported"),
    "photos.zip": (zipped({"a.png": b""}), "no file of a supported type"),
    "cut.zip": (zipped(MEMBERS)[:60], "truncated"),
    "cut.xml": (b"<article><body><p>Pain", "truncated"),
    "other.xml": (b"<svg/>", "root <svg>"),
    "deep.xml": (b"<article>" * 300, "256 levels"),
    "wide.xml": (b"<article>" + b"<p/>" * 2_000_000, "limit of 2,000,000"),
    "laughs.xml": (
        f'<!DOCTYPE article [<!ENTITY e0 "ha">{LAUGHS}]><article>&e9;</article>'.encode(),
        "XML|no body text",
    ),
    "deep.json": (b"[" * 100_000, "nested too deeply"),
    "other.json": (b'{"a": 1}', "no article"),
    "odd.json": (b'{"text": 5}', "should be text"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(tmp_path, name):
    data, cause = BAD_FILES[name]
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=rf"\A\S*{name}\S* .*(?:{cause}).*\Z"):
        read_document(tmp_path / name)


def test_a_missing_file_and_an_empty_folder(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: no such file"):
        read_document(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="holds no file"):
        read_document(tmp_path)


FRAGMENTS = [
    "<article><body>", "</body></article>", "<sec>", "</sec>", "<p>Pain fell.</p>", '{"text":',
    '"a"', "[", "]", "}", "PMID- 1\n", "AB  - x\n", "TY  - J\n", "ER  -\n",
    "Abstract\n", "Methods\n", "# ", "\n",
]  # fmt: skip


@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join).map(str.encode) | st.binary())
def test_any_bytes_give_sentences_or_one_line(data):
    try:
        assert all(document.sentences for document in parse_input(Input("x", data)))
    except InputError as error:
        assert str(error).startswith("x: ")
        assert "\n" not in str(error)


def test_output_appears_whole_or_not_at_all(tmp_path):
    path = tmp_path / "out.txt"
    with atomic_output(path) as draft:
        draft.write_text("first")
        assert not path.exists()
    path.chmod(0o600)
    with pytest.raises(KeyboardInterrupt), atomic_output(path) as draft:
        draft.write_text("second")
        assert draft.stat().st_mode & 0o777 == 0o600
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "first")


def test_output_never_replaces_an_input(tmp_path):
    article, link = tmp_path / "a.txt", tmp_path / "link.out"
    article.write_text("Pain fell.")
    link.symlink_to(article)
    for output, source in [
        (article, article),
        (link, article),
        (article, link),
        (article, tmp_path),
    ]:
        with pytest.raises(InputError, match="also an input"), atomic_output(output, [source]):
            pass
    with pytest.raises(InputError, match="does not exist"), atomic_output(tmp_path / "no" / "a"):
        pass
    assert article.read_text() == "Pain fell."
