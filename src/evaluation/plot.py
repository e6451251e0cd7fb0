"""Score against summary length, which shows whether a method wins only by being longer."""

from itertools import cycle

from matplotlib.figure import Figure

from evaluation.methods import ORACLE, label
from evaluation.results import Evaluation

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")


def plot_lengths(evaluation: Evaluation) -> Figure:
    """Draw each method's mean ROUGE-2 recall and F1 against its mean number of words."""
    if not evaluation.curves.size:
        raise ValueError("this evaluation has no curves. Call evaluate with curves=True.")
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    panels = figure.subplots(1, 2)
    styles = zip(cycle(_COLOURS), cycle("os^Dv<>PX"))
    for method, curve in zip(evaluation.methods, evaluation.curves, strict=True):
        colour, marker = ("0.4", "") if method == ORACLE else next(styles)
        line = "--" if method == ORACLE else "-"
        words, *values = curve.T
        for axes, value in zip(panels, values, strict=True):
            axes.plot(words, 100 * value, marker + line, color=colour, label=label(method))
    for axes, name in zip(panels, ("recall", "F1"), strict=True):
        axes.set(xlabel="Mean summary length (words)", ylabel=f"ROUGE-2 {name} (%)")
        axes.set(xlim=(0, None), ylim=(0, None))
        axes.grid(color="0.9")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure
