"""The work of the `ggc` command: read a table, cluster it, and write it with its labels."""

import io
import sys
from argparse import Namespace
from itertools import count
from typing import Any

import numpy as np
from numba.core import event

import ggc
from ggc.tables.features import Features, choose_columns, describe_reasons, read_features
from ggc.tables.layout import Layout, find_layout
from ggc.tables.numbers import is_number
from ggc.tables.records import Record, read_sheet
from ggc.tables.saving import save_all

_LISTED = 12
_LOPSIDED_SPREAD = 20


def label_table(options: Namespace) -> None:
    """Carry out the command's parsed options."""
    data = sys.stdin.buffer.read() if str(options.table) == "-" else options.table.read_bytes()
    sheet = read_sheet(data, options.delimiter)
    layout = find_layout(sheet, options.header)
    columns, reasons = choose_columns(layout, options.columns, options.ignore)
    features = read_features(
        layout, columns, sheet.delimiter, options.decimal, options.skip_incomplete
    )
    names = [layout.name(column) for column in columns]
    _report_input(layout, features, names, reasons)

    points = _scaled(features.values, names, options.standardize)
    with event.install_listener("numba:compile", _CompileNotice()):
        labels = _estimator(options).fit_predict(points)
    cells = dict.fromkeys((row.line for row in layout.rows), "")
    cells |= {row.line: str(label) for row, label in zip(features.rows, labels, strict=True)}
    if layout.header:
        cells[layout.header.line] = _new_heading(layout)
    text = sheet.with_column(cells, layout.width)

    files = {options.output: sheet.encode(text)} if options.output else {}
    if options.plot:
        shown = points if len(columns) > 2 else features.values
        files[options.plot] = _picture(shown, labels, names, options.plot.suffix[1:])
    save_all(files)
    if not options.output:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    sizes, outliers = np.bincount(labels[labels >= 0]), np.count_nonzero(labels < 0)
    _say(f"Clusters found by {options.algorithm}: {len(sizes)}, of sizes {_some(sizes.tolist())}.")
    if outliers:
        _say(f"Outliers, labelled -1: {outliers}.")


class _CompileNotice(event.Listener):
    """Explains the wait when numba first compiles. Loading from its cache is no such event."""

    _said = False

    def on_start(self, _: event.Event) -> None:
        if not self._said:
            self._said = True
            _say("Compiling the algorithm for this machine. This happens only once.")

    def on_end(self, _: event.Event) -> None:
        pass


def _estimator(options: Namespace) -> Any:
    return getattr(ggc, options.algorithm)(random_state=options.seed).set_params(**options.params)


def _scaled(values: np.ndarray, names: list[str], standardize: bool) -> np.ndarray:
    spreads = np.where(np.ptp(values, axis=0) > 0, values.std(axis=0), 0)
    if standardize:
        return (values - values.mean(axis=0)) / np.where(spreads > 0, spreads, 1)
    if spreads.max() > _LOPSIDED_SPREAD * spreads[spreads > 0].min(initial=np.inf):
        _say(
            f"{names[spreads.argmax()]} has a far wider spread than some others. See --standardize."
        )
    return values


def _new_heading(layout: Layout) -> str:
    taken = {layout.name(column).casefold() for column in range(layout.width)}
    headings = ("cluster" if number == 1 else f"cluster_{number}" for number in count(1))
    return next(heading for heading in headings if heading not in taken)


def _picture(points: np.ndarray, labels: np.ndarray, names: list[str], kind: str) -> bytes:
    from ggc.plotting import plot_clusters

    figure: Any = plot_clusters(points, labels, names=names, legend=True).figure
    picture = io.BytesIO()
    figure.savefig(picture, format=kind, dpi=150)
    return picture.getvalue()


def _report_input(
    layout: Layout, features: Features, names: list[str], reasons: dict[int, str]
) -> None:
    _say(f"Using {len(features.rows):,} rows and the columns {', '.join(names)}.")
    if reasons:
        _say(f"Columns left out: {describe_reasons(layout, reasons)}.")
    if layout.header is None:
        _say("There is no header, so columns go by their numbers. If there is one, see --header.")
    elif any(is_number(cell) for cell in layout.header.cells):
        _say(f"Line {layout.header.line} is taken as the header. If it is data, pass --header 0.")
    if features.decimal == ",":
        _say("Commas in numbers are read as decimal marks.")
    if layout.others:
        _say(f"Lines kept as titles, notes or totals: {_lines(layout.others)}.")
    labelled = {row.line for row in features.rows}
    if incomplete := [row for row in layout.rows if row.line not in labelled]:
        _say(f"Incomplete lines left unlabelled: {_lines(incomplete)}.")


def _lines(records: list[Record]) -> str:
    return _some([record.line for record in records])


def _some(numbers: list[int]) -> str:
    rest = f" and {len(numbers) - _LISTED} more" if len(numbers) > _LISTED else ""
    return ", ".join(map(str, numbers[:_LISTED])) + rest


def _say(message: str) -> None:
    print(message, file=sys.stderr)
