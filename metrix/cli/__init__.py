"""Thin commands. Each imports its work inside its function, so that start-up stays quick."""
