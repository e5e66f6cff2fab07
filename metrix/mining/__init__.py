"""Labelled data sets: source metrics joined with history."""
