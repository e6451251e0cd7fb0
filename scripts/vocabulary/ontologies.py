"""What open ontologies add to MeSH: everyday disease names, drug roles, processes and genes."""

from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from scripts.vocabulary.sources import MeshIndex, Term, Wheels

from summarizer.vocabulary.building.builder import VocabularyBuilder
from summarizer.vocabulary.building.mesh import is_distinctive, mesh_id, semantic_types
from summarizer.vocabulary.words import is_english

# Between and after the ranks of MeSH's own names.
_NAME_RANK, _SYNONYM_RANK, _NEW_CONCEPT_RANK, _SYMBOL_RANK, _ALIAS_RANK = 3, 4, 6, 7, 8
_DISEASE_TREES = ("C", "F03")
_ANY_DISEASE = {"MESH:D004194", "MESH:D013577"}
_GO_TYPES = {"biological_process": "T043", "cellular_component": "T026"}
_GO_RELATIONS = ("part_of", "regulates", "positively_regulates", "negatively_regulates")
_GENE = "T028"


def add_diseases(builder: VocabularyBuilder, wheels: Wheels, mesh: MeshIndex) -> None:
    """Give MeSH diseases the names and CUIs of MONDO and DO, and add MONDO's other diseases."""
    doid, mondo = wheels.ontology("doid.json"), wheels.ontology("mondo.json")
    doid_to_mesh = _map_diseases(doid, mesh, {})
    to_mesh = _map_diseases(mondo, mesh, doid_to_mesh)
    for terms, mapping in ((doid, doid_to_mesh), (mondo, to_mesh)):
        same_name = mesh.named({term_id: terms[term_id]["name"] for term_id in mapping})
        # Several terms can map to one record: the one of the same name has the last word.
        for term_id in sorted(mapping, key=same_name.__contains__):
            _describe_disease(builder, mapping[term_id], terms[term_id], _NAME_RANK)

    for term_id, term in mondo.items():
        above = [to_mesh[other] for other in _nearest(mondo, term_id, to_mesh)]
        if term_id in to_mesh or not above or not _is_short(term["name"], 4):
            continue
        concept_id = f"MONDO:{term_id}"
        trees = [t for parent in above for t in mesh.records[parent].trees]
        types = semantic_types([tree for tree in trees if tree.startswith(_DISEASE_TREES)] or ["C"])
        builder.add_concept(concept_id, term["name"], types)
        _describe_disease(builder, concept_id, term, _NEW_CONCEPT_RANK)
        for parent in above:
            builder.add_link(concept_id, "parent", parent)
    for term_id, term in mondo.items():
        for relation in ("disease_has_feature", "disease_has_major_feature", "predisposes_towards"):
            for other in _targets(term, relation):
                source, target = (to_mesh.get(end, f"MONDO:{end}") for end in (term_id, other))
                builder.add_link(source, "related", target)


def add_drug_roles(builder: VocabularyBuilder, wheels: Wheels, mesh: MeshIndex) -> None:
    """Give MeSH substances their ChEBI name, and the MeSH actions that their ChEBI roles mean."""
    chebi = wheels.ontology("chebi.json")
    by_name = mesh.named({term_id: term["name"] for term_id, term in chebi.items()})
    to_mesh = {
        term_id: concept_id
        for term_id, concept_id in (by_name | mesh.mapped).items()
        if term_id in chebi and mesh.is_under(concept_id, "D")
    }
    actions = {term: action for term, action in to_mesh.items() if mesh.is_under(action, "D27")}
    ids = {term["name"]: term_id for term_id, term in chebi.items()}
    for action, _, roles, members in _rows("drug_classes.tsv"):
        actions |= {ids[role]: mesh_id(action) for role in roles.split("|") if role}
        names = {name: name for name in members.split("|") if name}
        found = mesh.named(names)
        for name in names:
            builder.add_link(found[name], "role", mesh_id(action))

    for term_id, concept_id in to_mesh.items():
        if term_id not in by_name and is_distinctive(chebi[term_id]["name"]):
            builder.add_name(concept_id, chebi[term_id]["name"], _SYNONYM_RANK)
        kinds = _reachable(chebi, [term_id])
        roles = [role for kind in kinds for role in _targets(chebi[kind], "has_role")]
        for role in _reachable(chebi, roles):
            if role in actions and term_id not in actions:
                builder.add_link(concept_id, "role", actions[role])


def add_processes(builder: VocabularyBuilder, wheels: Wheels, mesh: MeshIndex) -> None:
    """Add the Gene Ontology's processes and cell components that have short names."""
    go = wheels.ontology("go.json")
    names = {
        term_id: term["name"]
        for term_id, term in go.items()
        if term["namespace"] in _GO_TYPES
        and _is_short(term["name"], 3)
        and is_distinctive(term["name"])
        and not term["name"].endswith(" process")
        and not {"of", "to"} & set(term["name"].split())
    }
    to_mesh = mesh.named(names) | {key: value for key, value in mesh.mapped.items() if key in go}
    ids = {term_id: term_id for term_id in names} | to_mesh
    new = [term_id for term_id in names if term_id not in to_mesh]
    for term_id in new:
        builder.add_concept(term_id, names[term_id], [_GO_TYPES[go[term_id]["namespace"]]])
        builder.add_name(term_id, names[term_id], _NEW_CONCEPT_RANK)
    for term_id in new:
        # Terms at the top of their branch go under Biological Phenomena or Cellular Structures.
        top = "MESH:D001686" if go[term_id]["namespace"] == "biological_process" else "MESH:D022082"
        for parent in [ids[other] for other in _nearest(go, term_id, ids)] or [top]:
            builder.add_link(term_id, "parent", parent)
    for term_id, concept_id in ids.items():
        for relation in _GO_RELATIONS:
            for other in _targets(go[term_id], relation):
                builder.add_link(concept_id, "related", ids.get(other, other))


def add_genes(
    builder: VocabularyBuilder, wheels: Wheels, mesh: MeshIndex, headings: dict[str, list[str]]
) -> None:
    """Add human protein-coding genes; one that MeSH has as a protein only adds its symbols."""
    genes = [
        row
        for row in wheels.table("hgnc_entries.tsv")
        if row[3] == "Approved" and row[11] == "gene with protein product"
    ]
    same = mesh.named({row[0]: f"{row[1]} protein" for row in genes})
    same |= mesh.named({row[0]: row[2] for row in genes})
    same |= mesh.named({row[0]: row[1] for row in genes if not row[1].isalpha()})
    for gene_id, symbol, name, _, aliases, *_ in genes:
        concept_id = same.get(gene_id, "")
        if not (concept_id.startswith("MESH:D") and mesh.is_under(concept_id, "D")):
            concept_id = gene_id
            builder.add_concept(gene_id, symbol, [_GENE])
            for heading in headings.get(symbol) or ["D011506"]:  # Proteins
                builder.add_link(gene_id, "parent", mesh_id(heading))
        if len(symbol) > 2 + symbol.isalpha() and not is_english(symbol.lower()):
            builder.add_name(concept_id, symbol, _SYMBOL_RANK)
        if _is_short(name, 4) and is_distinctive(name):
            builder.add_name(concept_id, name, _NEW_CONCEPT_RANK)
        for alias in aliases.split(", "):
            letters = alias.rstrip("0123456789-")
            is_numbered = letters != alias and len(alias) - len(letters) <= 2 and len(letters) > 2
            if is_numbered and letters.isalpha() and not is_english(letters.lower()):
                builder.add_name(concept_id, alias, _ALIAS_RANK)


def _map_diseases(terms: dict[str, Term], mesh: MeshIndex, doid: dict[str, str]) -> dict[str, str]:
    """Map terms to the MeSH disease of the same name, or else to their one cross-reference."""
    by_name = mesh.named({term_id: term["name"] for term_id, term in terms.items()})
    mapping = {}
    for term_id, term in terms.items():
        direct = [mesh_id(xref) for xref in _xrefs(term, "MESH")]
        indirect = [doid.get(f"DOID:{xref}", "") for xref in _xrefs(term, "DOID")]
        for options in ([by_name.get(term_id, "")], direct, indirect):
            known = {o for o in options if o in mesh.records and mesh.is_under(o, *_DISEASE_TREES)}
            if len(known) == 1 and not known & _ANY_DISEASE:
                mapping[term_id] = known.pop()
                break
    return mapping


def _describe_disease(builder: VocabularyBuilder, concept_id: str, term: Term, rank: int) -> None:
    if len(cuis := _xrefs(term, "UMLS") + _xrefs(term, "UMLS_CUI")) == 1:
        builder.set_cui(concept_id, cuis[0])
    builder.add_name(concept_id, term["name"], rank)
    for synonym in term.get("synonyms", ()):
        # Rare diseases have claimed nearly every acronym, and many a plain word.
        is_safe = " " in synonym or (concept_id.startswith("MESH:D") and synonym.islower())
        if is_safe and _is_short(synonym, 5) and is_distinctive(synonym):
            builder.add_name(concept_id, synonym, rank + 1)


def _is_short(name: str, max_words: int) -> bool:
    return len(name.split()) <= max_words and "," not in name and "(" not in name


def _xrefs(term: Term, namespace: str) -> list[str]:
    return [xref["id"] for xref in term.get("xrefs", ()) if xref["namespace"] == namespace]


def _targets(term: Term, relation: str) -> list[str]:
    return term.get("relations", {}).get(relation, [])


def _reachable(
    terms: dict[str, Term], starts: Iterable[str], stops: Container[str] = ()
) -> list[str]:
    """Return the terms and their is-a ancestors, climbing no further than any of `stops`."""
    reached = [term_id for term_id in dict.fromkeys(starts) if term_id in terms]
    for term_id in reached:
        if term_id not in stops:
            parents = _targets(terms[term_id], "is_a")
            reached += [parent for parent in parents if parent in terms and parent not in reached]
    return reached


def _nearest(terms: dict[str, Term], term_id: str, wanted: Container[str]) -> list[str]:
    above = _reachable(terms, _targets(terms[term_id], "is_a"), stops=wanted)
    return [other for other in above if other in wanted]


def _rows(name: str) -> Iterator[list[str]]:
    lines = (Path(__file__).parent / name).read_text("utf-8").splitlines()
    return (line.split("\t") for line in lines if not line.startswith("#"))
