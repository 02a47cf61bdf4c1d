"""Everything that docs/performance.md reports. `make benchmark` runs it."""
