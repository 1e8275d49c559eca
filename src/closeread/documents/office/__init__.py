"""Files from word processors: DOCX, ODT and RTF."""
