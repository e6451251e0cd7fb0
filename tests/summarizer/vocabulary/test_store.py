import struct

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_tools import InputError
from summarizer.vocabulary import open_vocabulary
from summarizer.vocabulary.building.builder import VocabularyBuilder
from summarizer.vocabulary.building.hierarchy import link_matrix, untangle
from summarizer.vocabulary.building.mesh import read_table
from summarizer.vocabulary.tokens import name_keys


def write(path, name="Asthma"):
    builder = VocabularyBuilder()
    builder.add_concept("X1", name, ["T047"])
    builder.add_name("X1", name)
    builder.write(path)
    return path


def test_embedded_concepts_have_types_parents_and_cuis():
    vocabulary = open_vocabulary()
    asthma = vocabulary.concept("MESH:D001249")
    assert (asthma.name, asthma.types, asthma.cui) == ("Asthma", ("T047",), "C0004096")
    # Diseases > Respiratory Tract Diseases > Bronchial Diseases > Asthma
    assert asthma.depth == 4
    assert "MESH:D001982" in asthma.parents
    assert {"MESH:D012140", "MESH:C"} <= set(vocabulary.ancestors(asthma.id))
    assert vocabulary.semantic_types["T047"] == ("Disease or Syndrome", "Disorders")
    assert ("T184", "T047") in vocabulary.type_pairs("associated_with")


def test_a_role_is_broader_but_no_ancestor():
    amoxicillin, antibacterials = "MESH:D000658", "MESH:D000900"
    assert antibacterials in open_vocabulary().broader(amoxicillin)
    assert antibacterials not in open_vocabulary().ancestors(amoxicillin)


@pytest.mark.parametrize("unknown", ["", "MESH:D00124", "MESH:D001249" + "0" * 30, "zz", "LOCAL:é"])
def test_unknown_ids(unknown):
    assert unknown not in open_vocabulary()
    assert open_vocabulary().broader(unknown) == ()
    with pytest.raises(KeyError):
        open_vocabulary().concept(unknown)


def test_everyday_names_belong_to_the_heading_beside_them():
    for nlm_id, heading, _ in read_table("everyday_names.tsv"):
        assert open_vocabulary().concept(f"MESH:{nlm_id}").name == heading


def test_keys_stay_as_stored_vocabularies_have_them():
    assert name_keys(["Tumours", "IL-1β", "ALL"])[0].tolist() == [
        12929250113600181175,
        11705729500757689719,
        8808519732035459831,
    ]


def test_a_rebuilt_file_is_opened_anew(tmp_path):
    path = write(tmp_path / "a.vocab")
    before = open_vocabulary(path)
    assert open_vocabulary(path) is before
    write(tmp_path / "b.vocab", "Gout").replace(path)
    assert open_vocabulary(path).concept("X1").name == "Gout"
    assert before.concept("X1").name == "Asthma"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a vocabulary"),
        (lambda data: b"Plain text, and quite long enough.", "not a vocabulary"),
        (lambda data: data[:100], "truncated"),
        (lambda data: data[:-1], "truncated"),
        (lambda data: data.replace(b"Asthma\t", b"Asthma "), "damaged"),
        (lambda data: data.replace(b'"senses"', b'"sensez"'), "damaged"),
        (lambda data: data[:8] + struct.pack("<I", 2) + data[12:], "needs a newer"),
    ],
)
def test_a_damaged_file_is_named(tmp_path, damage, cause):
    path = tmp_path / "bad.vocab"
    path.write_bytes(damage(write(tmp_path / "good.vocab").read_bytes()))
    with pytest.raises(InputError, match=rf"bad\.vocab: .*{cause}"):
        open_vocabulary(path).concept("X1")


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "missing.vocab", tmp_path):
        with pytest.raises(InputError, match="cannot open the vocabulary"):
            open_vocabulary(path)


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=20))
def test_untangling_breaks_every_cycle_and_nothing_else(links):
    parents, depths = untangle(link_matrix(*np.array(links, int).reshape(-1, 2).T, 8))
    before, after = nx.DiGraph(links), nx.DiGraph(parents.toarray())
    assert nx.is_directed_acyclic_graph(after)
    assert all(nx.has_path(before, parent, child) for child, parent in before.edges - after.edges)
    assert set(after.edges) <= set(before.edges)
    for concept in after:
        assert depths[concept] == 1 + min((depths[parent] for parent in after[concept]), default=0)
