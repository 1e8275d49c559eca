"""HTML, into text and blocks. The readers of office files and mail go through it too."""
