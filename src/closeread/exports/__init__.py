"""A chronology's entries as a file to hand in."""

from closeread.exports.formats import FORMATS, MEDIA_TYPES, check_format, export_entries

__all__ = ["FORMATS", "MEDIA_TYPES", "check_format", "export_entries"]
