"""Short ways for the tests to read a text and say what came of it."""

from closeread.documents.document import Document
from closeread.timex.periods import describe, iso
from closeread.timex.reading import read_times

THURSDAY = "2024-03-14"


def read(text, **options):
    return read_times(Document("note.txt", text), **options)


def shown(time):
    """The value as people see it, with " to " in a range."""
    return " to ".join(describe(period) for period in (time.period, time.until) if period)


def values(text, **options):
    return [shown(time) for time in read(text, **options).times]


def last(text, **options):
    return read(text, **options).times[-1]


def bounds(time):
    return iso(time.period)[0], iso(time.until or time.period)[1]


def setting_at(text, words, **options):
    """The basis and the value of the setting of the sentence that holds the words."""
    document = Document("note.txt", text)
    at = text.index(words)
    (start,) = (s.start for b in document.blocks for s in b.sentences if s.start <= at < s.end)
    setting = read_times(document, **options).settings.get(start)
    return setting and (setting.basis, describe(setting.period))
