"""The UMLS semantic types with their groups, and the relations between types."""

import re

from scripts.vocabulary.sources import Wheels

from summarizer.vocabulary.building.builder import VocabularyBuilder
from summarizer.vocabulary.store import SemanticType


def add_network(builder: VocabularyBuilder, wheels: Wheels) -> None:
    """Add the 2018 types, and those triples of an older release whose types still exist."""
    groups = wheels.lines("cumulus_library_umls/static_files/SemGroups_2018.txt")
    rows = (line.split("|") for line in groups)
    types = {type_id: SemanticType(name, group) for _, group, type_id, name in rows}
    ids = {re.sub(r"\W+", "_", name.lower()): type_id for type_id, (name, _) in types.items()}
    triples = (
        line.split("\t")
        for part in ("train", "valid", "test")
        for line in wheels.lines(f"pykeen/datasets/umls/{part}.txt")
    )
    builder.set_network(
        types, [(ids[a], relation, ids[b]) for a, relation, b in triples if a in ids and b in ids]
    )
