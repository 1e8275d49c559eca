"""Rich Text Format, by way of HTML.

striprtf decodes the text and passes over fonts, pictures and the like, but forgets all formatting.
So each control word that matters is first put into the text, between two marks.
"""

import re
import warnings

from closeread.documents.document import Document
from closeread.documents.html.reading import html_document
from closeread.documents.office.rtf_html import CONTROL_WORDS, Converter
from closeread.errors import CloseReadWarning, InputError, require_extra
from closeread.limits import DOCUMENT_CHARS

_MARK = "\uffff"  # no character, so no text holds it
_TOKEN = re.compile(
    r"(?:\\\*(?=\\footnote))?\\([a-z]{1,32})(-?\d{1,10})? ?|\\.|[{}]|(?:[0-9a-f]{64,}+\s*+)++",
    re.DOTALL,
)
_BINARY = re.compile(r"\\\\|\\bin(\d{1,10}) ?")
_HEADING_STYLE = re.compile(r"\{\\s(\d{1,9})\b[^{};]*?[Hh]eading (\d);")
_UNREAD = {"shptxt": "a text box", "objemb": "an embedded document", "mmath": "an equation"}


def is_rtf(content: bytes) -> bool:
    return re.match(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf", content) is not None


def read_rtf(content: bytes, source: str) -> Document:
    require_extra("files", f"{source}: reading RTF", "striprtf", "selectolax")
    from striprtf.striprtf import rtf_to_text

    unread: set[str] = set()
    depth = 0

    def marked(token: re.Match[str]) -> str:
        nonlocal depth
        word = "par" if token[0] in ("\\\n", "\\\r") else token[1]  # as TextEdit ends paragraphs
        if word in _UNREAD:
            unread.add(_UNREAD[word])
        if token[0] == "{":
            depth += 1
            return _note("open") + "{"
        if token[0] == "}":
            depth -= 1
            return "}" + _note("close")
        if word in ("listtext", "pntext"):  # a bullet, spelled out for older programs
            return "\\*"
        if word in ("f", "fcharset"):  # A font a line, or the search for fonts takes cubic time.
            return f"\n{token[0]}" if word == "f" else f"{token[0]}{{\\*\\x ;}}"
        if len(token[0]) > 1000:  # a picture
            return ""
        return _note(f"{word} {token[2] or ''}") if word in CONTROL_WORDS else token[0]

    markup = _without_binary(content[content.find(b"{") :].decode("latin-1"))
    try:  # Scripts write UTF-8 into it. Other bytes are in the file's code page, as if escaped.
        markup = markup.encode("latin-1").decode().replace(_MARK, "")
    except UnicodeDecodeError:
        markup = re.sub("[\x80-\xff]", _escaped, markup)
    noted = _TOKEN.sub(marked, markup)
    if depth > 0:
        raise InputError(f"{source} is a damaged or incomplete RTF file")
    try:
        text = rtf_to_text(noted, errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise InputError(f"{source} is a damaged RTF file ({error})") from error
    for name in sorted(unread):
        warnings.warn(f"{source}: {name} was not read", CloseReadWarning, stacklevel=2)
    # RTF writes a character outside the basic plane as two halves.
    pieces = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split(_MARK)
    DOCUMENT_CHARS.check(sum(map(len, pieces[::2])), source)
    headings = {int(style): int(level) for style, level in _HEADING_STYLE.findall(markup)}
    return html_document(Converter(headings).html(pieces), source)


def _without_binary(markup: str) -> str:
    """Raw bytes, of a picture, may look like braces."""
    parts, done = [], 0
    while found := _BINARY.search(markup, done):
        parts.append(markup[done : found.start() if found[1] else found.end()])
        done = found.end() + int(found[1] or 0)
    return "".join(parts) + markup[done:]


def _escaped(byte: re.Match[str]) -> str:
    return f"\\'{ord(byte[0]):02x}"


def _note(words: str) -> str:
    return f"\\x {_MARK}{words}{_MARK}"  # Any control word ends the skipping that follows \u.
