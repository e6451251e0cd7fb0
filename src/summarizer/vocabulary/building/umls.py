"""Reading a UMLS release in Rich Release Format, with CUIs as concept ids."""

from collections.abc import Collection, Iterator
from io import TextIOWrapper
from pathlib import Path

from corpus_tools.document import InputError
from summarizer.vocabulary.building.builder import VocabularyBuilder
from summarizer.vocabulary.building.files import open_source
from summarizer.vocabulary.store import SemanticType, open_vocabulary

_COLUMNS = {"MRCONSO.RRF": 18, "MRSTY.RRF": 6, "MRREL.RRF": 16, "SRDEF": 10, "SRSTRE1": 3}
_REQUIRED = ("MRCONSO.RRF", "MRSTY.RRF", "MRREL.RRF")
# Obsolete; suppressed by an editor; suppressed by source and term type.
_SUPPRESSED = frozenset("OEY")
# REL is what the second concept is to the first: PAR and RB make it the broader one.
_UPWARD, _DOWNWARD = frozenset({"PAR", "RB"}), frozenset({"CHD", "RN"})
_ROLES = frozenset({"has_mechanism_of_action", "has_therapeutic_class"})


def find_release(folder: Path) -> dict[str, Path]:
    """Return a release's files by name, given its folder or its META folder."""
    if not folder.is_dir():
        raise InputError(f"{folder}: is not a folder")
    places = (folder, folder / "META", folder / "NET", folder.resolve().parent / "NET")
    files = {}
    for name in _COLUMNS:
        options = (place / f"{name}{suffix}" for place in places for suffix in ("", ".gz"))
        if path := next(filter(Path.is_file, options), None):
            files[name] = path
        elif name in _REQUIRED:
            raise InputError(f"{folder}: has no {name}; give a UMLS release or its META folder")
    return files


def add_umls(
    builder: VocabularyBuilder,
    files: dict[str, Path],
    languages: Collection[str] = ("ENG",),
    sources: Collection[str] = (),
) -> None:
    """Add the concepts that have an unsuppressed atom in these languages and sources (or any)."""
    _add_atoms(builder, files, frozenset(languages), frozenset(sources))
    for cui, type_id, *_ in _rows(files, "MRSTY.RRF"):
        if cui in builder:
            builder.add_type(cui, type_id)
    _add_relations(builder, files, frozenset(sources))
    if "SRDEF" in files and "SRSTRE1" in files:
        _add_network(builder, files)


def _add_atoms(
    builder: VocabularyBuilder,
    files: dict[str, Path],
    languages: frozenset[str],
    sources: frozenset[str],
) -> None:
    best: dict[str, int] = {}
    seen_languages, seen_sources = set(), set()
    for row in _rows(files, "MRCONSO.RRF"):
        cui, language, term_status, _, string_type, _, is_preferred = row[:7]
        source, name, suppress = row[11], row[14], row[16]
        seen_languages.add(language)
        seen_sources.add(source)
        if language not in languages or suppress in _SUPPRESSED:
            continue
        if sources and source not in sources:
            continue
        # A concept's name is the preferred atom of the preferred form of its preferred term.
        is_synonym = term_status != "P"
        order = 8 * (language != "ENG") + 4 * is_synonym + 2 * (string_type != "PF")
        order += is_preferred != "Y"
        if order < best.get(cui, 16):
            best[cui] = order
            builder.add_concept(cui, name)
            builder.set_cui(cui, cui)
        builder.add_name(cui, name, preferred=not is_synonym)
    path = files["MRCONSO.RRF"]
    for kind, missing in (
        ("language", languages - seen_languages),
        ("source", sources - seen_sources),
    ):
        if missing:
            raise InputError(f"{path}: has no atoms of the {kind} {', '.join(sorted(missing))}")
    if not best:
        raise InputError(f"{path}: no unsuppressed atom is in these languages and sources")


def _add_relations(
    builder: VocabularyBuilder, files: dict[str, Path], sources: frozenset[str]
) -> None:
    for row in _rows(files, "MRREL.RRF"):
        first, relation, second = row[0], row[3], row[4]
        if row[14] in _SUPPRESSED or (sources and row[10] not in sources):
            continue
        if relation in _UPWARD:
            builder.add_link(first, "parent", second)
        elif relation in _DOWNWARD:
            builder.add_link(second, "parent", first)
        elif relation == "RO":
            builder.add_link(first, "related", second)
            if row[7] in _ROLES:
                builder.add_link(second, "role", first)


def _add_network(builder: VocabularyBuilder, files: dict[str, Path]) -> None:
    definitions = list(_rows(files, "SRDEF"))
    names = {row[1]: row[2] for row in definitions}
    groups = {key: known.group for key, known in open_vocabulary().semantic_types.items()}
    types = {
        type_id: SemanticType(name, groups.get(type_id, ""))
        for kind, type_id, name, *_ in definitions
        if kind == "STY"
    }
    triples = [
        (subject, names[relation], target)
        for subject, relation, target, *_ in _rows(files, "SRSTRE1")
        if subject in types and target in types and relation in names
    ]
    builder.set_network(types, triples)


def _rows(files: dict[str, Path], name: str) -> Iterator[list[str]]:
    """Yield each line's fields. A bar ends each field, so a cut line has too few."""
    path, n_columns = files[name], _COLUMNS[name]
    with open_source(path) as file:
        try:
            for number, line in enumerate(TextIOWrapper(file, "utf-8-sig"), 1):
                row = line.split("|")
                if len(row) == n_columns + 1:
                    yield row
                elif not line.isspace():
                    raise InputError(
                        f"{path}, line {number}: has {len(row) - 1} fields ended by |, "
                        f"but {name} has {n_columns}"
                    )
        except UnicodeDecodeError as error:
            raise InputError(f"{path}: is not UTF-8 text, as a UMLS release is") from error
