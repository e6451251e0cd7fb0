"""Rebuild the data files in src/summarizer/vocabulary/data. From the project's root:

python -m pip download --no-deps -r scripts/vocabulary/requirements.txt -d wheels
python -m scripts.vocabulary wheels
"""

import argparse
from pathlib import Path

from scripts.vocabulary.english import write_english
from scripts.vocabulary.network import add_network
from scripts.vocabulary.ontologies import add_diseases, add_drug_roles, add_genes, add_processes
from scripts.vocabulary.sources import MeshIndex, Wheels, read_mesh

from corpus_tools import atomic_output
from summarizer.vocabulary.building.builder import VocabularyBuilder
from summarizer.vocabulary.building.mesh import add_mesh
from summarizer.vocabulary.store import EMBEDDED
from summarizer.vocabulary.words import DATA


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("wheels", type=Path, help="the folder of downloaded wheels")
    wheels = Wheels(parser.parse_args().wheels)

    # First, since the keys of names depend on which acronyms are English words.
    write_english(wheels, DATA / "english.marisa")
    builder = VocabularyBuilder()
    records, human_proteins = read_mesh(wheels)
    add_mesh(builder, records)
    mesh = MeshIndex(wheels, records)
    add_diseases(builder, wheels, mesh)
    add_drug_roles(builder, wheels, mesh)
    add_processes(builder, wheels, mesh)
    add_genes(builder, wheels, mesh, human_proteins)
    add_network(builder, wheels)
    with atomic_output(EMBEDDED) as draft:
        builder.write(draft)
    print(f"{len(builder):,} concepts, {EMBEDDED.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
