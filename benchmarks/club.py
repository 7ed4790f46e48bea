"""The pages of a club alone, for a quick look without building the league."""

from benchmarks import pages


def run() -> None:
    pages.run(["club"], rounds=3)
