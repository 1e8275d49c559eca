"""Runs a reader over a whole data set, and resumes where an interrupted run stopped."""
