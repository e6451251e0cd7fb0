"""GGC's accuracy beside its peers': python -m benchmarks.clustering_accuracy [PART...]."""

import argparse
import warnings

import numpy as np
import pandas as pd
from sklearn.preprocessing import scale

from benchmarks.clustering_methods import DETERMINISTIC, FINDING_K, GIVEN_K, Method, ggc
from benchmarks.clustering_sets import LabelledSet, load_set, set_names
from ggc import GGC
from ggc.metrics import clustering_accuracy

SEEDS = range(3)


def mean_aris(methods: dict[str, Method], sets: list[LabelledSet]) -> pd.DataFrame:
    """Return a row per set and a column per method."""

    def mean_ari(name: str, data: LabelledSet) -> float:
        seeds = SEEDS[:1] if name in DETERMINISTIC else SEEDS
        return np.mean([data.ari(methods[name](data.points, data.n_clusters, s)) for s in seeds])

    scores = {name: {data.name: mean_ari(name, data) for data in sets} for name in methods}
    return pd.DataFrame(scores)


def show(title: str, table: pd.DataFrame, digits: int = 3) -> None:
    """Print a Markdown table."""
    print(f"\n| {title} | {' | '.join(table.columns)} |\n{'|---' * (1 + table.shape[1])}|")
    for name, row in table.iterrows():
        print(f"| {name} | {' | '.join(f'{value:.{digits}f}' for value in row)} |", flush=True)


def compare(title: str, methods: dict[str, Method]) -> None:
    """Show the means over each half, and the sets where the first method loses most."""
    scores = mean_aris(methods, [load_set(name) for name in set_names()])
    halves = {half: set_names(half) for half in ("all", "tuning", "held-out")}
    means = {f"{half} ({len(names)})": scores.loc[names].mean() for half, names in halves.items()}
    show(title, pd.DataFrame(means))
    losses = (scores.max(axis=1) - scores.iloc[:, 0]).nlargest(8)
    show("Largest losses", scores.loc[losses.index], 2)


def tables() -> None:
    sets = [load_set(name) for name in set_names() if name.startswith("uci")]
    scores = mean_aris(GIVEN_K, [data._replace(points=scale(data.points)) for data in sets])
    scores.loc["mean"] = scores.mean()
    scores.loc["mean, held out"] = scores[scores.index.isin(set_names("held-out"))].mean()
    show("Standardized UCI tables", scores)


def shapes() -> None:
    rows = {}
    for name in "aggregation", "jain", "spiral", "r15":
        data = load_set(f"sipu/{name}")
        found = (ggc()(data.points, data.n_clusters, seed) for seed in SEEDS)
        rows[name] = min(clustering_accuracy(data.labels, labels) for labels in found)
    show("Accuracy", pd.DataFrame({"worst seed": rows}))


def evolution() -> None:
    """Show what evolution adds to the best start, in fitness and in the final choice."""
    rows = []
    for data in map(load_set, set_names()):
        unevolved = ggc(generations=0)(data.points, data.n_clusters, 0)
        model = GGC(data.n_clusters, random_state=0).fit(data.points)
        start, final = 1 - model.history_[[0, -1]]
        rows.append([start, final, final < start, data.ari(unevolved), data.ari(model.labels_)])
    columns = ["best start's ncut / k", "final", "share improved", "ARI unevolved", "ARI evolved"]
    show("Evolution", pd.DataFrame([np.mean(rows, axis=0)], ["mean"], columns), 4)


PARTS = {
    "given": lambda: compare("Mean ARI, k given", GIVEN_K),
    "auto": lambda: compare("Mean ARI, k not given", FINDING_K),
    "tables": tables,
    "shapes": shapes,
    "evolution": evolution,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    warnings.filterwarnings("ignore", "Graph is not fully connected")
    for part in parser.parse_args().parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
