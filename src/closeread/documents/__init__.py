"""Files of any supported kind, read into text with its blocks and pages."""
