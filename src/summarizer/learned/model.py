"""A trained model: plain arrays in one versioned `.npz` file, and the arithmetic that uses them."""

import zipfile
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from corpus_tools.document import InputError
from summarizer.learned.evidence import CorpusView
from summarizer.learned.ngrams import Ngrams, lookup

# The arrays only have meaning beside the feature tables, so those are part of the format.
FORMAT_VERSION = 1
EMBEDDED_MODEL = Path(__file__).with_name("model.npz")
MAX_BYTES = 100_000_000


class Lexicon(NamedTuple):
    """The n-grams of a training corpus, by sorted key. The last row stands for all others.

    `cue_weights` and `cue_bias` are a linear model of each of the `CUES`.
    """

    keys: np.ndarray
    bodies: np.ndarray
    abstracts: np.ndarray
    cue_weights: np.ndarray
    cue_bias: np.ndarray

    def view(self, ngrams: Ngrams) -> CorpusView:
        # Searching in order stays in the processor's cache.
        rows = np.empty_like(ngrams.by_key)
        rows[ngrams.by_key] = lookup(self.keys, ngrams.keys[ngrams.by_key])
        cues = ngrams.present.per_sentence(self.cue_weights.take(rows, axis=0))
        cues += self.cue_weights[lookup(self.keys, ngrams.openers)]
        cues = cues * cue_scale(ngrams)[:, None] + self.cue_bias
        return CorpusView(self.bodies[rows].astype(int), self.abstracts[rows].astype(int), cues)


def cue_scale(ngrams: Ngrams) -> np.ndarray:
    """Return the factor that gives each sentence's n-gram vector unit length."""
    return 1 / np.sqrt(np.diff(ngrams.counts.offsets) + 1)


class Network(NamedTuple):
    """A perceptron with rectified hidden layers, whose outputs are probabilities."""

    weights: Sequence[np.ndarray]
    biases: Sequence[np.ndarray]

    def predict(self, table: np.ndarray) -> np.ndarray:
        for weights, bias in zip(self.weights[:-1], self.biases, strict=False):
            table = table @ weights
            table += bias
            np.maximum(table, 0, out=table)
        logits = (table @ self.weights[-1] + self.biases[-1]).astype(np.float64)
        return 1 / (1 + np.exp(-logits.clip(-30, 30)))


class Model(NamedTuple):
    """`ranker` is the SVM-Rank over sentence features. The `sentences` network refines it, and
    the `ngrams` network says how often each word pair would occur in an abstract. `election` is
    the SVM-Rank over numbers of themes."""

    lexicon: Lexicon
    ranker: np.ndarray
    sentences: Network
    ngrams: Network
    election: np.ndarray


def as_table(groups: Mapping[str, Sequence[np.ndarray]]) -> np.ndarray:
    """Return named groups of feature columns as one matrix."""
    return np.array([column for group in groups.values() for column in group], np.float32).T


def save_model(model: Model, file: IO[bytes]) -> None:
    arrays = model.lexicon._asdict()
    arrays.update(format_version=FORMAT_VERSION, ranker=model.ranker, election=model.election)
    for name, network in (("sentences", model.sentences), ("ngrams", model.ngrams)):
        for layer, (weights, bias) in enumerate(zip(*network, strict=True)):
            arrays[f"{name}_layer_{layer}"] = np.vstack([weights, bias])
    np.savez(file, **arrays)


def load_model(path: Path | None = None) -> Model:
    """Open a model file, by default the embedded one."""
    path = path or EMBEDDED_MODEL
    try:
        return _load(path, path.stat().st_mtime_ns)
    except OSError as error:
        raise InputError(f"{path}: cannot open the model: {error.strerror}") from error


@lru_cache(maxsize=4)
def _load(path: Path, modified: int) -> Model:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_BYTES:
                raise InputError(f"{path}: is larger than any model, at over {MAX_BYTES:,} bytes")
            if (version := int(arrays["format_version"])) != FORMAT_VERSION:
                raise InputError(
                    f"{path}: has model format {version}, but this release reads format "
                    f"{FORMAT_VERSION}; upgrade ggc-summarizer"
                )
            return Model(
                Lexicon(*(arrays[name] for name in Lexicon._fields)),
                arrays["ranker"],
                _network(arrays, "sentences"),
                _network(arrays, "ngrams"),
                arrays["election"],
            )
    except InputError:
        raise
    except (KeyError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: is damaged, or not a model from summarize-train") from error


def _network(arrays: Mapping[str, np.ndarray], name: str) -> Network:
    n_layers = max(1, sum(key.startswith(f"{name}_layer_") for key in arrays))
    layers = [arrays[f"{name}_layer_{layer}"] for layer in range(n_layers)]
    return Network([layer[:-1] for layer in layers], [layer[-1] for layer in layers])
