"""Protocols, statistics and presets for comparing pipelines."""
