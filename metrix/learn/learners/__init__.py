"""Classifiers other than our own trees."""
