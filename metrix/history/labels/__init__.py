"""What happened to a snapshot's classes afterwards, found exactly, from parsed code."""
