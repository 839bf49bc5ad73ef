"""Evaluation, benchmarks and training."""
