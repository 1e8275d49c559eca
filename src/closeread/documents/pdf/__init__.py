"""PDF files: from glyphs at positions to text in reading order."""
