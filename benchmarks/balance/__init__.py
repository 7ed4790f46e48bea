"""Seeded seasons on the real engine, held against the targets for a fair campaign."""

from benchmarks.balance.report import run

__all__ = ["run"]
