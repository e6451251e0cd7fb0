"""`summarize-vocab` on small fictional releases."""

import gzip

import pytest

from summarizer import summarize
from summarizer.concepts import link_concepts
from summarizer.vocabulary import open_vocabulary
from summarizer.vocabulary.cli import main


def atom(cui, name, status="P", language="ENG", source="MSH", suppress="N", preferred="Y"):
    return f"{cui}|{language}|{status}|L|PF|S|{preferred}|A||||{source}|PT|0|{name}|0|{suppress}||"


def relation(first, kind, second, source="MSH", suppress="N", label=""):
    return f"{first}|A|AUI|{kind}|{second}|A|AUI|{label}|R||{source}|{source}|||{suppress}||"


RELEASE = {
    "META/MRCONSO.RRF": [
        atom("C1", "Zorbic disease"),
        atom("C2", "Zorbose aiguë", language="FRE"),
        atom("C2", "quell", status="S"),
        atom("C2", "ACUTE ZORBOSIS", preferred="N"),
        atom("C2", "Acute zorbosis"),
        *(atom("C2", f"oldname{flag}", status="S", suppress=flag) for flag in "OEY"),
        atom("C3", "Zebrafenib", source="RXNORM"),
        atom("C4", "Retired thing", suppress="O"),
        atom("C5", "Quell"),
        atom("C6", 'Zorb "blocker'),
        atom("C7", "Infantile zorbosis"),
    ],
    "META/MRSTY.RRF": ["C2|T047|B|Disease|AT||", "C3|T121|A|Drug|AT||", "C4|T047|B|Disease|AT||"],
    "META/MRREL.RRF": [
        relation("C2", "PAR", "C1"),
        relation("C1", "CHD", "C2"),
        relation("C7", "RB", "C2"),
        relation("C6", "RN", "C5", source="RXNORM"),
        relation("C2", "PAR", "C7"),  # closes a cycle
        relation("C2", "PAR", "C2"),
        relation("C2", "PAR", "C4"),
        relation("C2", "PAR", "C6", suppress="O"),
        relation("C2", "RO", "C3"),
        relation("C2", "SIB", "C5"),
        relation("C6", "RO", "C3", label="has_mechanism_of_action"),
    ],
    "NET/SRDEF": ["STY|T047|Disease||||||||", "STY|T121|Drug||||||||", "RL|T154|treats||||||||"],
    "NET/SRSTRE1": ["T121|T154|T047|"],
}

DESCRIPTORS = """<?xml version="1.0"?>
<!DOCTYPE DescriptorRecordSet SYSTEM "absent.dtd">
<DescriptorRecordSet>
<DescriptorRecord><DescriptorUI>D1</DescriptorUI>
 <DescriptorName><String>Zorbic Diseases</String></DescriptorName>
 <TreeNumberList><TreeNumber>C04</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord><DescriptorUI>D2</DescriptorUI>
 <DescriptorName><String>Zorbosis, Acute</String></DescriptorName>
 <SeeRelatedList><SeeRelatedDescriptor><DescriptorReferredTo><DescriptorUI>D3</DescriptorUI>
  </DescriptorReferredTo></SeeRelatedDescriptor></SeeRelatedList>
 <TreeNumberList><TreeNumber>C04.1.2</TreeNumber></TreeNumberList>
 <ConceptList><Concept><TermList><Term><String>Zorb Fever</String></Term></TermList></Concept>
 </ConceptList></DescriptorRecord>
<DescriptorRecord><DescriptorUI>D3</DescriptorUI>
 <DescriptorName><String>Antizorbics</String></DescriptorName>
 <TreeNumberList><TreeNumber>D27.505.1</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord><DescriptorUI>D4</DescriptorUI>
 <DescriptorName><String>Zebranes</String></DescriptorName>
 <TreeNumberList><TreeNumber>D02.1</TreeNumber></TreeNumberList></DescriptorRecord>
</DescriptorRecordSet>"""
SUPPLEMENTS = """<SupplementalRecordSet><SupplementalRecord>
 <SupplementalRecordUI>C1</SupplementalRecordUI>
 <SupplementalRecordName><String>zebrafenib</String></SupplementalRecordName>
 <HeadingMappedToList><HeadingMappedTo><DescriptorReferredTo><DescriptorUI>*D4</DescriptorUI>
  </DescriptorReferredTo></HeadingMappedTo></HeadingMappedToList>
 <PharmacologicalActionList><PharmacologicalAction><DescriptorReferredTo>
  <DescriptorUI>D3</DescriptorUI></DescriptorReferredTo></PharmacologicalAction>
 </PharmacologicalActionList></SupplementalRecord></SupplementalRecordSet>"""


@pytest.fixture
def release(tmp_path):
    for name, lines in RELEASE.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
    return tmp_path


@pytest.fixture
def build(tmp_path):
    def run(*arguments, output=tmp_path / "out.vocab"):
        assert main([*map(str, arguments), "-o", str(output)]) == 0
        return open_vocabulary(output)

    return run


@pytest.fixture
def refusal(build, capsys):
    def run(*arguments, status=1, **options):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            build(*arguments, **options)
        assert stop.value.code == status
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def ids(vocabulary, text):
    return [mention.concept for mention in link_concepts([text], vocabulary).mentions]


def test_umls_names_types_and_relations(build, release):
    vocabulary = build("--umls", release)
    acute = vocabulary.concept("C2")
    assert (acute.name, acute.types, acute.cui) == ("Acute zorbosis", ("T047",), "C2")
    assert (acute.parents, acute.related, acute.depth) == (("C1",), ("C3",), 2)
    assert vocabulary.ancestors("C7") == ("C2", "C1")
    assert vocabulary.ancestors("C5") == vocabulary.broader("C3") == ("C6",)
    assert vocabulary.type_pairs("treats") == {("T121", "T047")}
    assert "C4" not in vocabulary
    assert ids(vocabulary, "oldnameO, oldnameE, oldnameY, zorbose aiguë, acute zorbosis") == ["C2"]


def test_context_outweighs_the_preferred_name(build, release):
    (release / "META/MRCONSO.RRF").write_text(
        "\n".join(RELEASE["META/MRCONSO.RRF"]).replace("uell", "uellex"), "utf-8"
    )
    vocabulary = build("--umls", release)
    assert ids(vocabulary, "quellex") == ["C5"]
    assert ids(vocabulary, "quellex and zebrafenib") == ["C2", "C3"]


def test_umls_filters(build, release):
    vocabulary = build("--umls", release / "META", "--languages", "eng,fre", "--sources", "MSH")
    assert ids(vocabulary, "zorbose aiguë, zebrafenib") == ["C2"]
    assert vocabulary.concept("C2").name == "Acute zorbosis"
    assert vocabulary.concept("C2").related == vocabulary.ancestors("C5") == ()


def test_without_a_network_the_embedded_one_serves(build, release):
    (release / "NET/SRDEF").unlink()
    assert build("--umls", release).type_pairs() == open_vocabulary().type_pairs()


def test_files_saved_otherwise_give_the_same_vocabulary(build, release):
    clean = build("--umls", release).path.read_bytes()
    for name, lines in RELEASE.items():
        (release / name).unlink()
        saved = ("\r\n".join(lines) + "\r\n\r\n").encode("utf-8-sig")
        (release / f"{name}.gz").write_bytes(gzip.compress(saved))
    assert build("--umls", release).path.read_bytes() == clean


def test_a_summary_has_cuis_as_ids(build, release):
    path = build("--umls", release).path
    summary = summarize("Zebrafenib cured acute zorbosis. Nobody left.", vocabulary=path)
    assert summary.sentences[0].concepts == ("C3", "C2")


def test_a_cut_release_leaves_the_old_vocabulary(build, refusal, release):
    path = build("--umls", release).path
    old, files = path.read_bytes(), set(release.iterdir())
    (release / "META/MRREL.RRF").write_text(relation("C2", "PAR", "C1") + "\nC2|A|AU")
    assert "MRREL.RRF, line 2: has 2 fields" in refusal("--umls", release)
    assert (path.read_bytes(), set(release.iterdir())) == (old, files)


def test_umls_refusals(refusal, release):
    assert "source SNOMED" in refusal("--umls", release, "--sources", "MSH,SNOMED")
    assert "is also an input" in refusal("--umls", release, output=release / "META/MRSTY.RRF")
    assert "has no MRCONSO.RRF" in refusal("--umls", release / "NET")
    assert "not a folder" in refusal("--umls", release / "absent")
    (release / "META/MRCONSO.RRF").write_bytes(b"\xff\xfe")
    assert "not UTF-8" in refusal("--umls", release)


def test_mesh(build, tmp_path):
    (tmp_path / "desc.xml").write_text(DESCRIPTORS)
    (tmp_path / "supp.gz").write_bytes(gzip.compress(SUPPLEMENTS.encode()))
    vocabulary = build("--mesh", tmp_path / "supp.gz", tmp_path / "desc.xml")
    acute, drug = vocabulary.concept("MESH:D2"), vocabulary.concept("MESH:C1")
    assert (acute.types, acute.parents, acute.related) == (("T191",), ("MESH:D1",), ("MESH:D3",))
    assert (drug.types, drug.parents, drug.depth) == (("T109",), ("MESH:D4",), 3)
    assert "MESH:D3" in vocabulary.broader(drug.id)
    assert ids(vocabulary, "Zebrafenib, acute zorbosis, zorb fevers") == [drug.id, *[acute.id] * 2]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", b"", "not well-formed"),
        ("a.xml", DESCRIPTORS[:700].encode(), "not well-formed"),
        ("a.xml", b"<article/>", "has no MeSH"),
        ("a.xml", b"<DescriptorRecord/>", "lacks id or name"),
        ("a.gz", gzip.compress(DESCRIPTORS.encode(), mtime=0)[:200], "cannot be read"),
    ],
)
def test_mesh_refusals(refusal, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    line = refusal("--mesh", tmp_path / name)
    assert name in line
    assert cause in line


def test_mesh_xml_reads_no_outside_file(build, tmp_path):
    (tmp_path / "outside.txt").write_text("leaked")
    declaration = f'[<!ENTITY x SYSTEM "{(tmp_path / "outside.txt").as_uri()}">]'
    xml = DESCRIPTORS.replace('SYSTEM "absent.dtd"', declaration).replace("Zebranes", "Zebranes&x;")
    (tmp_path / "desc.xml").write_text(xml)
    assert build("--mesh", tmp_path / "desc.xml").concept("MESH:D4").name == "Zebranes"


def test_filters_need_umls(refusal):
    assert "go with --umls" in refusal("--mesh", "a.xml", "--sources", "MSH", status=2)


def test_nlm_samples(build, shared_data, tmp_path):
    mesh = build("--mesh", *(shared_data / "vocabulary").glob("mesh-*.xml"))
    assert ids(mesh, "Calcimycin is A23187.") == ["MESH:D000001"] * 2
    for folder in ("rrf-sample", "semantic-network"):
        for path in (shared_data / "vocabulary" / folder).iterdir():
            (tmp_path / path.name).symlink_to(path)
    umls = build("--umls", tmp_path)
    assert len(umls.semantic_types) == 127
    assert ("T121", "T047") in umls.type_pairs("treats")
