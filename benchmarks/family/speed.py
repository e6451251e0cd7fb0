"""Warm CPU seconds of every estimator with its defaults, on eight Gaussian blobs."""

import argparse

from sklearn.datasets import make_blobs

import ggc
from benchmarks.family.methods import print_heading, print_row, run, warm_up

SHAPES = [(1000, 2), (1000, 32), (10_000, 2), (10_000, 32)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", default=[*ggc.__all__, "k-means", "spectral"])
    methods = parser.parse_args().methods
    tables = [make_blobs(n, d, centers=8, random_state=7)[0] for n, d in SHAPES]
    warm_up(methods)
    print_heading("Method", *(f"{n:,} × {d}" for n, d in SHAPES))
    for method in methods:
        print_row(method, *(f"{run(method, points, 8)[1]:.2f}" for points in tables))


if __name__ == "__main__":
    main()
