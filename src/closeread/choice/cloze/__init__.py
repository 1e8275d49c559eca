"""Questions with one blank, filled by a masked language model."""
