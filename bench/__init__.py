"""Benchmarks, and the made-up data that they run on."""
