"""Bytes to per-file facts to linked types."""
