"""Timelines: the events of a document, their stated times and their order."""
