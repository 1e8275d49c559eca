"""Data set formats, each read into typed examples."""
