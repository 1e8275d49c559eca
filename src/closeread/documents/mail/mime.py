"""Emails: the header lines that a reader sees, then the body, and the attached files."""

import re
import warnings
from dataclasses import dataclass, field
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import unquote
from typing import Any

from closeread.documents.decoding import decode, unicode_form
from closeread.documents.mail.bodies import fuller, html_body, unflowed
from closeread.errors import CloseReadError, CloseReadWarning, InputError
from closeread.limits import MAIL_HEADER_CHARS, MAIL_PARAMETERS

SHOWN_HEADERS = ("Date", "From", "To", "Cc", "Subject")
_NAME = rb"[!-9;-~]++"  # of a header, by RFC 5322
_HEADER_BLOCK = re.compile(rb"(?:From .*\n)?(?:%b:.*\n?(?:[ \t].*\n)*+)++" % _NAME)
# The line before each message of an mbox. The date tells it from prose that starts with "From".
_ENVELOPE = re.compile(
    rb"^From (?=.*\d:\d\d)(?=.* (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ).*\n(?=%b:)" % _NAME,
    re.MULTILINE,
)
_ENCODED_WORD = r"=\?[!->@-~]++\?[bBqQ]\?[ ->@-~]*+\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*+{_ENCODED_WORD})*+")
_SIGNATURES = ("/pgp-signature", "/pkcs7-signature", "/x-pkcs7-signature")


@dataclass
class Mail:
    text: str = ""
    attachments: list[tuple[str, bytes]] = field(default_factory=list)  # name, content


def is_mail(content: bytes, suffix: str) -> bool:
    """Text that only starts with "From:" and "Date:" stays text, so its offsets fit the file."""
    head = _as_sent(content[:100_000])
    block = _HEADER_BLOCK.match(head)
    if block is None:
        return False
    names = set(re.findall(rb"^(%b):" % _NAME, block.group().lower(), re.MULTILINE))
    mime = names & {b"mime-version", b"content-type"}
    is_saved_page = len(mime) == 2 and b"multipart/related" in block.group().lower()
    named = suffix in (".eml", ".mht", ".mhtml")
    return bool((b"from" in names and mime) or is_saved_page or named or _ENVELOPE.match(head))


def read_mail(content: bytes, source: str, encoding: str | None = None) -> Mail:
    """One message, or each message of an mbox in turn."""
    if unicode_form(content[:4096]):
        encoding = None  # `_as_sent` makes it UTF-8.
    content = _as_sent(content)
    messages = [content]
    if _ENVELOPE.match(content):  # An mbox puts ">" before a body's own "From ".
        messages = [re.sub(rb"\n>(?=>*From )", b"\n", m) for m in _ENVELOPE.split(content)[1:]]
    mail, texts = Mail(), []
    for number, message in enumerate(messages, start=1):
        place = f"{source}, message {number}" if len(messages) > 1 else source
        try:
            texts.append(_Reader(place, encoding, mail.attachments).parsed(message))
        except RecursionError as error:
            raise InputError(f"{place}: the email's parts are nested too deeply") from error
        except (CloseReadError, CloseReadWarning):
            raise
        except Exception as error:  # The parser raises many kinds of error on a broken header.
            raise InputError(f"{place} is a damaged email ({error})") from error
    mail.text = "\n\n".join(filter(None, texts))
    return mail


def header_text(raw: str, source: str, encoding: str | None = None) -> str:
    """As free text: the parsers for dates and addresses rewrite what was written."""

    def decoded(words: re.Match[str]) -> str:
        try:
            return "".join(decode(data, source, label=label) for data, label in _chunks(words[0]))
        except (InputError, HeaderParseError):
            return words[0]

    text = decode(raw.encode("utf-8", "surrogateescape"), source, encoding)
    return re.sub(r"[\r\n]", "", _ENCODED_WORDS.sub(decoded, text)).strip()


def _chunks(words: str) -> list[tuple[bytes, str]]:
    return [(data, label.partition("*")[0]) for data, label in decode_header(words) if label]


def _as_sent(content: bytes) -> bytes:
    """Undo what an editor does on saving, which would hide the headers from the parser."""
    if (form := unicode_form(content[:4096])) not in (None, "utf-8"):
        content = content.decode(form, "replace").encode()
    return re.sub(rb"\r++\n?", b"\n", content.removeprefix("\ufeff".encode())).lstrip()


class _RawHeaders(Compat32):
    """The default policy's header parser needs quadratic time and memory."""

    source = ""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        subject = f"{self.source}: the {name[:40]} header"
        MAIL_HEADER_CHARS.check(len(value), subject)
        if name.lower() in ("content-type", "content-disposition"):
            MAIL_PARAMETERS.check(value.count(";"), subject)
        return name, value

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


@dataclass
class _Reader:
    source: str
    encoding: str | None
    attachments: list[tuple[str, bytes]]

    def parsed(self, content: bytes) -> str:
        policy = _RawHeaders(source=self.source)  # type: ignore[call-arg]
        return self._message(message_from_bytes(content, policy=policy))

    def _message(self, message: Message) -> str:
        lines = [
            f"{name}: {header_text(message[name], self.source, self.encoding)}".strip()
            for name in SHOWN_HEADERS
            if name in message
        ]
        if "Snapshot-Content-Location" in message:  # Its date is when a browser saved the page.
            lines = []
        return "\n\n".join(filter(None, ["\n".join(lines), self._body(message)]))

    def _body(self, part: Any) -> str:
        kind = part.get_content_type()
        if rest := (part.epilogue or "").strip():  # a list's footer, or messages joined with `cat`
            self._doubt(f"the text after the email's last part was not read ({rest[:40]!r})")
        if kind in ("message/rfc822", "message/global"):
            return self._attached_message(part)
        if kind == "multipart/alternative" and part.is_multipart():
            return self._fullest_version(part.get_payload())
        if part.is_multipart():
            return "\n\n".join(filter(None, map(self._body, part.get_payload())))
        if kind.startswith("multipart/"):
            raise InputError(
                f"{self.source} is a damaged email: the parts that it announces are missing"
            )
        name, attached = self._file_name(part), part.get_content_disposition() == "attachment"
        content: bytes = part.get_payload(decode=True)
        label = part.get_content_charset()
        if kind in ("text/plain", "text/html") and not attached:
            encoding = None if label else self.encoding
            if kind == "text/html":
                return html_body(content, self.source, encoding, label)
            text = decode(content, self.source, encoding, label=label).replace("\r\n", "\n")
            if str(part.get_param("format", "")).lower() == "flowed":
                text = unflowed(text, delsp=str(part.get_param("delsp", "")).lower() == "yes")
            return text.strip()
        is_decoration = kind.startswith(("image/", "font/")) or kind == "text/css"
        is_resource = "Content-Location" in part and not name  # of a saved page
        if attached or not (is_decoration or is_resource):
            self._attach(name or kind.replace("/", "."), kind, content, label)
        return ""

    def _fullest_version(self, versions: list[Any]) -> str:
        """Each is read, since any may hold attachments, but one that can be read is enough."""
        plain, others, failures = "", [], []
        for version in versions:
            try:
                text = self._body(version)
            except CloseReadError as error:
                failures.append(error)
                continue
            if version.get_content_type() == "text/plain" and not plain:
                plain = text
            else:
                others.append(text)
        if failures and not plain and not any(others):
            raise failures[0]
        return fuller(plain, max(others, key=len, default=""))

    def _attached_message(self, part: Any) -> str:
        inner = part.get_payload(0)
        transfer = part.get("Content-Transfer-Encoding", "").strip().lower()
        if transfer == "base64" and not inner.keys():
            # The standard forbids this, so the parser took the encoded lines for a body.
            inner["Content-Transfer-Encoding"] = transfer
            return self.parsed(_as_sent(inner.get_payload(decode=True)))
        return self._message(inner)

    def _attach(self, name: str, kind: str, content: bytes, label: str | None) -> None:
        if kind.endswith(_SIGNATURES):
            return
        if label and kind.startswith("text/"):
            try:  # The mark tells the file's reader what the label told us.
                content = decode(content, name, label=label).encode("utf-8-sig")
            except InputError as error:
                self._doubt(f"the attachment {name!r} was not read: {error}")
                return
        self.attachments.append((name, content))

    def _file_name(self, part: Any) -> str:
        name = part.get_param("filename", header="Content-Disposition") or part.get_param("name")
        if isinstance(name, tuple):  # RFC 2231: its charset, language and bytes
            return decode(unquote(name[2]).encode("latin-1", "replace"), self.source, label=name[0])
        return header_text(name or "", self.source, self.encoding)

    def _doubt(self, message: str) -> None:
        warnings.warn(f"{self.source}: {message}", CloseReadWarning, stacklevel=2)
