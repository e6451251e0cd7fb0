"""A clustering of the concept graph, and what it says about each sentence."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from summarizer.graph import ConceptGraph
from summarizer.themes.hubs import find_hubs


@dataclass(frozen=True)
class Partition:
    """Each vertex's theme (-1 for none), heaviest theme first, and whether it is in a hub set.

    A mention adds to its theme's weight as much as its sentence has `emphasis`.
    """

    graph: ConceptGraph
    labels: np.ndarray
    in_hub_set: np.ndarray
    emphasis: np.ndarray

    @classmethod
    def of(
        cls,
        graph: ConceptGraph,
        labels: np.ndarray,
        in_hub_set: np.ndarray | None = None,
        emphasis: np.ndarray | None = None,
    ) -> "Partition":
        """Number the clusters by their mentions, dropping any that has only ancestors.

        By default a cluster's hub set is its hubs or, lacking any, its most salient vertex.
        """
        emphasis = np.ones(graph.mentions.n_sentences) if emphasis is None else emphasis
        mentions = np.bincount(labels + 1, graph.mentions.per_item(emphasis), 1)[1:]
        heaviest = np.argsort(-mentions, kind="stable")[: np.count_nonzero(mentions)]
        number = np.full(len(mentions) + 1, -1)
        number[heaviest] = np.arange(len(heaviest))
        labels = number[labels]
        if in_hub_set is None:
            by_salience = np.argsort(-graph.salience, kind="stable")
            in_hub_set = np.zeros(len(labels), bool)
            in_hub_set[by_salience[np.unique(labels[by_salience], return_index=True)[1]]] = True
            in_hub_set[find_hubs(graph)] = True
        return cls(graph, labels, in_hub_set & (labels >= 0), emphasis)

    def emphasizing(self, emphasis: np.ndarray) -> "Partition":
        """Weigh and number the same themes by a positive value for each sentence."""
        return Partition.of(self.graph, self.labels, self.in_hub_set, emphasis)

    @cached_property
    def n_themes(self) -> int:
        return int(self.labels.max(initial=-1)) + 1

    @cached_property
    def members(self) -> np.ndarray:
        """A 0/1 matrix of vertices by themes."""
        return (self.labels[:, None] == np.arange(self.n_themes)).astype(np.float64)

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.members.sum(axis=0)

    @cached_property
    def mentions(self) -> np.ndarray:
        """How often each sentence mentions each theme."""
        return self.graph.mentions.per_sentence(self.members)

    @cached_property
    def weights(self) -> np.ndarray:
        """Each theme's share of the emphasized mentions."""
        weights = self.emphasis @ self.mentions
        return weights / (weights.sum() or 1)

    @cached_property
    def votes(self) -> np.ndarray:
        """Sentences by themes: a vertex of the hub set gives 1, any other member a half."""
        strength = np.where(self.in_hub_set, 1, 0.5)
        return self.graph.ancestry.per_sentence(self.members * strength[:, None])

    @cached_property
    def sentence_themes(self) -> np.ndarray:
        """The theme that each sentence mentions most (the smaller on a tie), or -1."""
        pull = self.mentions * (1 - 0.01 * self.weights)
        return np.column_stack([np.zeros(len(pull)), pull]).argmax(axis=1) - 1
