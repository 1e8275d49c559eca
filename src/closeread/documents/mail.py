"""The text of an email: the header lines that a reader sees, then the body."""

import codecs
import re
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from closeread.documents.decoding import decode
from closeread.documents.html import html_text
from closeread.errors import CloseReadError, CloseReadWarning, InputError

if TYPE_CHECKING:
    from email.message import EmailMessage

_SHOWN_HEADERS = ("Date", "From", "To", "Cc", "Subject")
_HEADER_BLOCK = re.compile(rb"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+)++")
# The line before each message of an mbox. The date tells it from prose that starts with "From".
_ENVELOPE = re.compile(
    rb"^From (?=.*\d:\d\d)(?=.* (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ).*\n(?=[\w-]+:)", re.MULTILINE
)


def is_mail(content: bytes, suffix: str) -> bool:
    """Text that only starts with "From:" and "Date:" stays text, so its offsets fit the file."""
    head = _as_sent(content[:100_000], cut=True)
    block = _HEADER_BLOCK.match(head)
    if block is None:
        return False
    names = set(re.findall(rb"^([\w-]+):", block.group().lower(), re.MULTILINE))
    encoded = b"from" in names and bool(names & {b"mime-version", b"content-type"})
    return encoded or suffix == ".eml" or _ENVELOPE.match(head) is not None


def mail_text(content: bytes, source: str) -> str:
    """One message, or each message of an mbox in turn."""
    content = _as_sent(content)
    if not _ENVELOPE.match(content):
        return _parsed_text(content, source)
    # An mbox puts ">" before a body's own "From ".
    messages = [re.sub(rb"\n>(?=>*From )", b"\n", each) for each in _ENVELOPE.split(content)[1:]]
    texts = (
        _parsed_text(message, f"{source}, message {number}" if len(messages) > 1 else source)
        for number, message in enumerate(messages, start=1)
    )
    return "\n\n".join(filter(None, texts))


def _parsed_text(content: bytes, source: str) -> str:
    from email import message_from_bytes, policy

    try:
        message = message_from_bytes(content, policy=policy.default)
        return _message_text(message, source)
    except RecursionError as error:
        raise InputError(f"{source}: the email's parts are nested too deeply") from error
    except (CloseReadError, CloseReadWarning):
        raise
    except Exception as error:  # The parser raises many kinds of error on a broken header.
        raise InputError(f"{source} is a damaged email ({error})") from error


def _as_sent(content: bytes, *, cut: bool = False) -> bytes:
    """Undo what an editor does on saving, which would hide the headers from the parser."""
    if b"\0" in content[:4]:
        big_endian = content.startswith((codecs.BOM_UTF16_BE, b"\0"))
        encoding = "utf-16-be" if big_endian else "utf-16-le"
        content = content.decode(encoding, "ignore" if cut else "replace").encode()
    return re.sub(rb"\r+\n|\r", b"\n", content.removeprefix(codecs.BOM_UTF8)).lstrip()


def _message_text(message: "EmailMessage", source: str) -> str:
    from email import policy

    raw = {name.title(): value for name, value in message.raw_items()}
    lines = []
    for name in _SHOWN_HEADERS:
        if name in raw:
            value = decode(raw[name].encode("utf-8", "surrogateescape"), source)
            # Read as free text: the parsers for dates and addresses rewrite what was written.
            lines.append(f"{name}: {policy.default.header_fetch_parse('Subject', value)}".strip())
    return "\n\n".join(filter(None, ["\n".join(lines), *_bodies(message, source)]))


def _bodies(part: Any, source: str) -> Iterator[str]:
    kind = part.get_content_type()
    if rest := (part.epilogue or "").strip():  # a list's footer, or messages joined with `cat`
        message = f"{source}: the text after the email's last part was not read ({rest[:40]!r})"
        warnings.warn(message, CloseReadWarning, stacklevel=2)
    if kind == "message/rfc822":
        yield _message_text(part.get_payload(0), source)
    elif kind == "multipart/alternative" and part.is_multipart():
        versions = sorted(part.iter_parts(), key=lambda p: p.get_content_type() != "text/plain")
        texts = ("\n\n".join(_bodies(version, source)).strip("\n") for version in versions)
        yield next(filter(None, texts), "")
    elif part.is_multipart():
        for child in part.get_payload():
            yield from _bodies(child, source)
    elif kind.startswith("multipart/"):
        raise InputError(f"{source} is a damaged email: the parts that it announces are missing")
    elif kind in ("text/plain", "text/html") and not part.is_attachment():
        text = _decoded_body(part, source)
        yield html_text(text, source) if kind == "text/html" else text.strip()
    elif part.is_attachment() or not kind.startswith("image/"):  # Inline images are logos.
        message = f"{source}: the attachment {part.get_filename() or kind!r} was not read"
        warnings.warn(message, CloseReadWarning, stacklevel=2)


def _decoded_body(part: Any, source: str) -> str:
    content: bytes = part.get_payload(decode=True)
    charset = part.get_content_charset("us-ascii")
    try:
        # Mail programs often say Latin-1 for both Windows-1252 and UTF-8.
        western = codecs.lookup(charset).name in ("iso8859-1", "cp1252")
        text = decode(content, source) if western else content.decode(charset)
    except (LookupError, UnicodeError):
        text = decode(content, source)
    text = text.replace("\r\n", "\n")
    if str(part.get_param("format", "")).lower() == "flowed":  # RFC 3676: soft line breaks
        joint = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
        text = re.sub(r"(?<!^--) \n(?=[^\n>])", joint, text, flags=re.MULTILINE)
    return text
