"""MeSH records as concepts: ids, a hierarchy from tree numbers, semantic types and names."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from summarizer.concepts.model import GENERIC_TYPES
from summarizer.vocabulary.building.builder import VocabularyBuilder
from summarizer.vocabulary.words import DATA, is_english

EVERYDAY_RANK, HEADING_RANK, ENTRY_TERM_RANK, SUPPLEMENT_RANK = 0, 1, 2, 5

CATEGORIES = {
    "A": "Anatomy",
    "B": "Organisms",
    "C": "Diseases",
    "D": "Chemicals and Drugs",
    "E": "Analytical, Diagnostic and Therapeutic Techniques, and Equipment",
    "F": "Psychiatry and Psychology",
    "G": "Phenomena and Processes",
    "H": "Disciplines and Occupations",
    "I": "Anthropology, Education, Sociology, and Social Phenomena",
    "J": "Technology, Industry, and Agriculture",
    "K": "Humanities",
    "L": "Information Science",
    "M": "Named Groups",
    "N": "Health Care",
    "V": "Publication Characteristics",
    "Z": "Geographicals",
}
_STATISTICS = "T081"


class MeshRecord(NamedTuple):
    """A descriptor, which has `trees`, or a supplementary record, which has `headings`.

    Ids are NLM's, such as D001241.
    """

    id: str
    name: str
    terms: Sequence[str] = ()
    trees: Sequence[str] = ()
    headings: Sequence[str] = ()
    actions: Sequence[str] = ()
    related: Sequence[str] = ()


def mesh_id(nlm_id: str) -> str:
    """Return the concept id of a MeSH record."""
    return f"MESH:{nlm_id}"


def add_mesh(builder: VocabularyBuilder, records: Sequence[MeshRecord]) -> None:
    """Add the records under one root for each MeSH category, with our everyday names for them."""
    trees_of = {record.id: record.trees for record in records}
    owners = {tree: record.id for record in records for tree in record.trees}
    for letter in sorted({tree[0] for tree in owners} & CATEGORIES.keys()):
        builder.add_concept(mesh_id(letter), CATEGORIES[letter], semantic_types([letter]))
        owners[letter] = letter
    for record in records:
        inherited = [tree for heading in record.headings for tree in trees_of.get(heading, ())]
        types = semantic_types(record.trees or inherited)
        builder.add_concept(mesh_id(record.id), record.name, types)
        _add_names(builder, record)
    for record in records:
        source = mesh_id(record.id)
        above = [_nearest(owners, _prefixes(tree)[1:]) for tree in record.trees]
        for parent in (*above, *record.headings):
            builder.add_link(source, "parent", mesh_id(parent))
        for action in record.actions:
            builder.add_link(source, "role", mesh_id(action))
        for other in record.related:
            builder.add_link(source, "related", mesh_id(other))
    for nlm_id, _, names in read_table("everyday_names.tsv"):
        if mesh_id(nlm_id) in builder:
            for name in names.split("|"):
                builder.add_name(mesh_id(nlm_id), name, EVERYDAY_RANK)
    for (names,) in read_table("misleading_names.txt"):
        builder.exclude_names(names.split(","))


def semantic_types(trees: Sequence[str]) -> list[str]:
    """Return the types that the trees' longest matching rules give: all generic, or none so."""
    types = sorted({_nearest(_type_rules(), _prefixes(tree)) for tree in trees} - {""})
    if any(tree.startswith("E05.318.740") for tree in trees):
        return [_STATISTICS]
    return [type_id for type_id in types if type_id not in GENERIC_TYPES] or types


def is_distinctive(name: str) -> bool:
    """Whether a name from a vast source, where every word names something, is safe to match."""
    is_acronym = name.isalpha() and not name[1:].islower()
    return len(name) > 4 and not is_acronym and not is_english(name.lower())


def read_table(name: str) -> Iterator[list[str]]:
    """Yield the rows of one of our tab-separated data files."""
    lines = (DATA / name).read_text("utf-8").splitlines()
    return csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t")


def _add_names(builder: VocabularyBuilder, record: MeshRecord) -> None:
    concept_id = mesh_id(record.id)
    if record.id.startswith("D"):
        builder.add_name(concept_id, record.name, HEADING_RANK)
        for term in record.terms:
            builder.add_name(concept_id, term, ENTRY_TERM_RANK)
    else:
        for term in filter(is_distinctive, (record.name, *record.terms)):
            builder.add_name(concept_id, term, SUPPLEMENT_RANK)


def _prefixes(tree: str) -> list[str]:
    """Return C04.588, C04 and C for C04.588."""
    parts = tree.split(".")
    return [".".join(parts[:length]) for length in range(len(parts), 0, -1)] + [tree[:1]]


def _nearest(table: Mapping[str, str], prefixes: Sequence[str]) -> str:
    return next((table[prefix] for prefix in prefixes if prefix in table), "")


@cache
def _type_rules() -> dict[str, str]:
    return {prefix: type_id for prefix, type_id, _ in read_table("tree_types.tsv")}
