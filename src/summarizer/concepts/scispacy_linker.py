"""`--linker scispacy`: concepts from scispaCy's abbreviation detector and entity linker."""

import os
import warnings
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from corpus_tools.document import InputError
from summarizer.concepts.entities import entity_links, with_links
from summarizer.concepts.model import LOCAL_PREFIX, Abbreviation, Linking

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

    from summarizer.vocabulary import Vocabulary

MODEL_VARIABLE, KB_VARIABLE = "SUMMARIZER_SCISPACY_MODEL", "SUMMARIZER_SCISPACY_KB"
_MODEL = "en_core_sci_sm"
_MODEL_ARCHIVE = (
    f"https://s3-us-west-2.amazonaws.com/ai2-s2-scispacy/releases/v0.5.4/{_MODEL}-0.5.4.tar.gz"
)


def link_with_scispacy(
    sentences: Sequence[str], vocabulary: "Vocabulary", dictionary: Linking
) -> Linking:
    """Return scispaCy's links and abbreviations, and the `dictionary`'s local concepts between."""
    nlp = _pipeline(os.environ.get(MODEL_VARIABLE) or _MODEL)
    linker = _linker(os.environ.get(KB_VARIABLE) or "umls")
    doc, spans = _annotate(nlp, sentences)
    links = entity_links(linker(doc), spans, linker.kb.cui_to_entity, vocabulary)
    local = tuple(m for m in dictionary.mentions if m.concept.startswith(LOCAL_PREFIX))
    linking = Linking(local, dictionary.concepts, _abbreviations(doc, spans))
    return with_links(linking, links)


def _annotate(nlp: "Language", sentences: Sequence[str]) -> tuple["Doc", list["Span"]]:
    """Run the pipeline on one Doc, so that a definition reaches every sentence."""
    from spacy.tokens import Doc

    parts = [nlp.make_doc(sentence) for sentence in sentences]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"\[W036\]")  # an article without abbreviations
        doc = nlp(Doc.from_docs(parts, attrs=["NORM"]) if parts else "")
    bounds = accumulate(map(len, parts), initial=0)
    return doc, [doc[start:end] for start, end in pairwise(bounds)]


def _abbreviations(doc: "Doc", sentences: Sequence["Span"]) -> tuple[Abbreviation, ...]:
    starts = [sentence.start for sentence in sentences]
    found: dict[str, Abbreviation] = {}
    for short in sorted(doc._.abbreviations, key=lambda span: span._.long_form.start):
        long = short._.long_form
        sentence = bisect_right(starts, long.start) - 1
        found.setdefault(short.text, Abbreviation(short.text, long.text, sentence))
    return tuple(found.values())


@cache
def _pipeline(model: str) -> "Language":
    if not find_spec("scispacy"):
        raise InputError("--linker scispacy needs an extra: pip install 'ggc-summarizer[scispacy]'")
    import scispacy.abbreviation  # noqa: F401  (registers its component)
    import spacy

    try:
        nlp = spacy.load(model, exclude=["parser", "lemmatizer"])
    except OSError as error:
        remedy = f"pip install --no-deps {_MODEL_ARCHIVE}"
        if model != _MODEL:
            remedy = f"install it, or correct {MODEL_VARIABLE}"
        raise InputError(f"--linker scispacy needs the model {model}: {remedy}") from error
    if not nlp.has_pipe("abbreviation_detector"):
        nlp.add_pipe("abbreviation_detector")
    return nlp


@cache
def _linker(kb: str) -> Any:
    """Load one of scispaCy's knowledge bases by name, or index a local file."""
    from scispacy.candidate_generation import DEFAULT_PATHS
    from scispacy.linking import EntityLinker

    try:
        if kb in DEFAULT_PATHS:
            return EntityLinker(linker_name=kb)
        return EntityLinker(candidate_generator=_index(Path(kb)), filter_for_definitions=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"{kb}: cannot load this scispaCy knowledge base ({type(error).__name__}); set "
            f"{KB_VARIABLE} to a JSONL file, or to one to download: {', '.join(DEFAULT_PATHS)}"
        ) from error


def _index(path: Path) -> Any:
    """Index aliases by character trigrams; scispaCy's own function refuses scipy 1.11 and later."""
    import nmslib
    from scispacy.candidate_generation import CandidateGenerator
    from scispacy.linking_utils import KnowledgeBase
    from sklearn.feature_extraction.text import TfidfVectorizer

    kb = KnowledgeBase(str(path.resolve(strict=True)))
    aliases = sorted(kb.alias_to_cuis)
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3), dtype=np.float32)
    index = nmslib.init(
        method="hnsw", space="cosinesimil_sparse", data_type=nmslib.DataType.SPARSE_VECTOR
    )
    index.addDataPointBatch(vectorizer.fit_transform(aliases))
    index.createIndex({"indexThreadQty": 1})  # threads would make the index differ between runs
    return CandidateGenerator(index, vectorizer, aliases, kb)
