"""Reading NLM's descriptor and supplementary XML, plain or gzipped, one record at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lxml import etree

from corpus_tools.document import InputError
from summarizer.vocabulary.building.builder import VocabularyBuilder
from summarizer.vocabulary.building.files import open_source
from summarizer.vocabulary.building.mesh import MeshRecord, add_mesh

_RECORDS = ("DescriptorRecord", "SupplementalRecord")


def add_mesh_files(builder: VocabularyBuilder, paths: Sequence[Path]) -> None:
    """Add the records of all files. Of two with one id, the later file's stays."""
    records = {record.id: record for path in paths for record in _read_records(path)}
    add_mesh(builder, list(records.values()))


def _read_records(path: Path) -> Iterator[MeshRecord]:
    is_empty = True
    with open_source(path) as file:
        try:
            for _, element in etree.iterparse(file, tag=_RECORDS, resolve_entities=False):
                record = _record(element)
                if not (record.id.isascii() and record.id.isalnum() and record.name):
                    raise InputError(f"{path}, line {element.sourceline}: record lacks id or name")
                is_empty = False
                yield record
                element.clear()
        except etree.XMLSyntaxError as error:
            raise InputError(f"{path}: not well-formed XML: {error.msg}") from error
    if is_empty:
        raise InputError(f"{path}: has no MeSH descriptor or supplementary records")


def _record(element: etree._Element) -> MeshRecord:
    def texts(*paths: str) -> list[str]:
        # A star marks the main one of a supplementary record's headings.
        found = (node.text for path in paths for node in element.iterfind(path))
        return [text.strip().removeprefix("*") for text in found if text]

    return MeshRecord(
        id="".join(texts("DescriptorUI", "SupplementalRecordUI")),
        name="".join(texts("DescriptorName/String", "SupplementalRecordName/String")),
        terms=texts("ConceptList/Concept/TermList/Term/String"),
        trees=texts("TreeNumberList/TreeNumber"),
        headings=texts("HeadingMappedToList//DescriptorUI"),
        actions=texts("PharmacologicalActionList//DescriptorUI"),
        related=texts("SeeRelatedList//DescriptorUI"),
    )
