"""Timings, which are too noisy for tests. Run them with `python -m benchmarks [NAME ...]`."""
