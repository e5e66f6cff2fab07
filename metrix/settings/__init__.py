"""The contents of metrix.toml."""
