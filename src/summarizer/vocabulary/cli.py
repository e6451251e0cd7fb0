"""The `summarize-vocab` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from summarizer.arguments import Parser

_EXAMPLES = """\
examples:
  summarize-vocab --mesh desc2026.xml supp2026.xml -o mesh.vocab
  summarize-vocab --umls 2026AA/META --sources MSH,SNOMEDCT_US,RXNORM -o umls.vocab
  summarize article.txt --vocabulary umls.vocab"""


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="summarize-vocab",
        description="Compile UMLS or MeSH into a file for `summarize --vocabulary`.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "--umls", type=Path, metavar="FOLDER", help="a release with MRCONSO, MRSTY and MRREL.RRF"
    )
    source.add_argument(
        "--mesh",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="NLM's descriptor and supplementary XML, plain or .gz",
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="PATH", help="the file to write"
    )
    umls = parser.add_argument_group("UMLS filters")
    umls.add_argument("--languages", type=_codes, metavar="LAT,...", help="default: ENG")
    umls.add_argument("--sources", type=_codes, metavar="SAB,...", help="default: all")
    return parser


def _codes(text: str) -> list[str]:
    return text.upper().replace(",", " ").split()


def _build(arguments: argparse.Namespace) -> int:
    """Write the vocabulary, and return the number of its concepts."""
    from corpus_tools import atomic_output
    from summarizer.vocabulary.building.builder import VocabularyBuilder
    from summarizer.vocabulary.building.mesh_xml import add_mesh_files
    from summarizer.vocabulary.building.umls import add_umls, find_release

    release = find_release(arguments.umls) if arguments.umls else {}
    inputs = arguments.mesh or list(release.values())
    builder = VocabularyBuilder()
    with atomic_output(arguments.output, inputs) as draft:
        if release:
            add_umls(builder, release, arguments.languages or ["ENG"], arguments.sources or [])
        else:
            add_mesh_files(builder, inputs)
        builder.write(draft)
    return len(builder)


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    arguments = parser.parse_args(argv)
    if arguments.mesh and (arguments.languages or arguments.sources):
        parser.error("--languages and --sources go with --umls")

    from corpus_tools import InputError

    try:
        n_concepts = _build(arguments)
    except InputError as error:
        parser.exit(1, f"{parser.prog}: {error}\n")
    except OSError as error:
        parser.exit(1, f"{parser.prog}: {arguments.output}: cannot be written: {error.strerror}\n")
    except KeyboardInterrupt:
        return 130
    print(f"{arguments.output}: {n_concepts:,} concepts", file=sys.stderr)
    return 0
