"""The readers of Basafa et al. 2021, which take an item whole."""
