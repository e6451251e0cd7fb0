"""Sentence scores that use no concepts: LexRank, Lead, Random and word frequency."""

import numpy as np

from summarizer.terms import Terms

SIMILARITY_THRESHOLD = 0.1
DAMPING = 0.85
# Bounds LexRank's memory on a book; an article with fewer sentences is scored exactly.
MAX_NEIGHBOURS = 1000
_BLOCK_CELLS = 2**21


def baseline_scores(method: str, terms: Terms, seed: int) -> np.ndarray:
    """Return one score per sentence; higher is better."""
    n_sentences = len(terms.lengths)
    if method == "lead":
        return 1 - np.arange(n_sentences) / n_sentences
    if method == "random":
        # Mixing in the text keeps a corpus from sharing one sequence of positions.
        return np.random.default_rng([seed, int(terms.keys.sum())]).random(n_sentences)
    return lexrank(terms) if method == "lexrank" else word_frequency(terms)


def word_frequency(terms: Terms) -> np.ndarray:
    """Score a sentence by the mean frequency, in the article, of its content words."""
    content = terms.counts.weighted(~terms.is_stop)
    frequency = content.per_item(np.ones(content.n_sentences))
    n_content = content.per_sentence(np.ones(content.n_items))
    return content.per_sentence(frequency) / np.maximum(n_content, 1)


def lexrank(terms: Terms) -> np.ndarray:
    """Return PageRank over sentences whose TF-IDF cosine exceeds 0.1 (Erkan & Radev, 2004)."""
    from scipy import sparse

    table = terms.tfidf
    n = table.n_sentences
    vectors = sparse.csr_array((table.value, table.item, table.offsets), (n, table.n_items))
    transposed = vectors.T.tocsr()
    step = max(1, _BLOCK_CELLS // n)
    links = sparse.vstack(
        [
            sparse.csr_array(_similar((vectors[start : start + step] @ transposed).toarray()))
            for start in range(0, n, step)
        ]
    )
    degree = np.maximum(links.sum(axis=1), 1)
    incoming = links.T.astype(np.float64)
    centrality = np.full(n, 1 / n)
    for _ in range(100):
        previous = centrality
        centrality = DAMPING * (incoming @ (previous / degree))
        centrality += (1 - centrality.sum()) / n
        if np.abs(centrality - previous).sum() < 1e-6:
            break
    return centrality


def _similar(cosines: np.ndarray) -> np.ndarray:
    similar = cosines > SIMILARITY_THRESHOLD
    for row in np.flatnonzero(similar.sum(axis=1) > MAX_NEIGHBOURS):
        similar[row, np.argpartition(cosines[row], -MAX_NEIGHBOURS)[:-MAX_NEIGHBOURS]] = False
    return similar
