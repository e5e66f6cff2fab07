"""Tells a Java team which classes will need bug fixes next, and why."""
