"""Commits to class lineage, fixes, labels and process features."""
