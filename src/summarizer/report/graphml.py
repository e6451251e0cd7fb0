"""The concept graph for Gephi, Cytoscape or networkx."""

import io
import re

from summarizer.summary import Summary

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render_graphml(summary: Summary) -> str:
    """Return `summary.graph`, with a `label` and a `theme_label` on each node for the viewers."""
    import networkx as nx

    graph = summary.graph.copy()
    labels = {theme.id: theme.label for theme in summary.themes}
    for node in graph.nodes.values():
        node.update(label=node["name"], theme_label=labels.get(node["theme"], ""))
    graph.graph["name"] = summary.title or summary.source
    out = io.BytesIO()
    nx.write_graphml_xml(graph, out, named_key_ids=True)
    return _NOT_XML.sub("", out.getvalue().decode()).rstrip() + "\n"
