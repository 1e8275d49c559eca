"""Model folders, downloads, export and inference."""
