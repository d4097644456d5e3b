"""Measurements. A package, so that it wins over the "benchmarks" that some libraries install by mistake."""
