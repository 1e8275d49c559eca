"""Predictions scored against a labelled data set."""
