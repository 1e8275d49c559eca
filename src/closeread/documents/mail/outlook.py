"""Outlook's .msg files, read into the same text as an email."""

import io
import warnings
from email.parser import HeaderParser
from email.utils import format_datetime
from typing import Any

from closeread.documents.mail.bodies import fuller, html_body
from closeread.documents.mail.mime import SHOWN_HEADERS, Mail, header_text
from closeread.documents.office.rtf import read_rtf
from closeread.errors import CloseReadError, CloseReadWarning, InputError, require_extra

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_PROPERTIES = "__properties_version1.0".encode("utf-16-le")
_ATTACHED_MESSAGE = "__substg1.0_3701000D"
# The bytes before the first property, by MS-OXMSG 2.4.1.
_TOP_HEADER, _ATTACHED_HEADER, _ATTACHMENT_HEADER = 32, 24, 8


def is_outlook(content: bytes) -> bool:
    """Old Word and Excel files are compound files too."""
    return content.startswith(_COMPOUND_FILE) and _PROPERTIES in content


def read_outlook(content: bytes, source: str) -> Mail:
    require_extra("files", f"{source}: reading .msg", "oxmsg", "compressed_rtf")
    from olefile import OleFileIO
    from oxmsg.storage import Storage

    mail = Mail()
    try:
        with OleFileIO(io.BytesIO(content)) as file:
            mail.text = _message(Storage.from_ole(file), _TOP_HEADER, mail, source)
    except (CloseReadError, CloseReadWarning):
        raise
    except Exception as error:  # Container, lookup and codec errors all mean the same to the user.
        raise InputError(f"{source} is a damaged Outlook message ({error})") from error
    return mail


def _message(storage: Any, header_size: int, mail: Mail, source: str) -> str:
    """oxmsg's own `Message` can't open an attached message, so this reads the properties."""
    from oxmsg.domain import constants as tags
    from oxmsg.properties import Properties

    properties = Properties(storage, header_size)
    texts = [_headers(properties, source), _body(properties, source)]
    for attachment in storage.iter_attachment_storages():
        about = Properties(attachment, _ATTACHMENT_HEADER)
        name = _text(about, tags.PID_ATTACH_LONG_FILENAME, tags.PID_DISPLAY_NAME) or "attachment"
        is_logo = _text(about, tags.PID_ATTACH_CONTENT_ID) and _text(
            about, tags.PID_ATTACH_MIME_TAG
        ).startswith("image/")
        inner = [each for each in attachment.storages if each.name == _ATTACHED_MESSAGE]
        if inner and about.int_prop_value(tags.PID_ATTACH_METHOD) == 5:  # else an OLE object
            texts.append(_message(inner[0], _ATTACHED_HEADER, mail, source))
        elif (content := about.binary_prop_value(tags.PID_ATTACH_DATA_BINARY)) is None:
            message = f"{source}: the attachment {name!r} was not read: it is a link or an object"
            warnings.warn(message, CloseReadWarning, stacklevel=2)
        elif not is_logo:
            mail.attachments.append((name, content))
    return "\n\n".join(filter(None, texts))


def _headers(properties: Any, source: str) -> str:
    from oxmsg.domain import constants as tags

    sent = properties.date_prop_value(tags.PID_CLIENT_SUBMIT_TIME)
    sent = sent or properties.date_prop_value(tags.PID_MESSAGE_DELIVERY_TIME)
    name = _text(properties, tags.PID_SENDER_NAME, tags.PID_SENT_REPRESENTING_NAME)
    address = _text(properties, tags.PID_SENDER_SMTP_ADDRESS, tags.PID_SENDER_EMAIL_ADDRESS)
    values = {
        "Date": format_datetime(sent) if sent else "",
        "From": f"{name} <{address}>".strip() if "@" in address and address != name else name,
        "To": _text(properties, tags.PID_DISPLAY_TO),
        "Cc": _text(properties, tags.PID_DISPLAY_CC),
        "Subject": _text(properties, tags.PID_SUBJECT),
    }
    # Only the header as it was sent has the writer's time zone, on which "yesterday" depends.
    as_sent = _text(properties, tags.PID_TRANSPORT_MESSAGE_HEADERS)
    if date := HeaderParser().parsestr(as_sent).get("Date"):
        values["Date"] = header_text(str(date), source)
    return "\n".join(f"{name}: {values[name]}" for name in SHOWN_HEADERS if values[name])


def _body(properties: Any, source: str) -> str:
    from compressed_rtf import decompress
    from oxmsg.domain import constants as tags

    plain = _text(properties, tags.PID_BODY).replace("\r\n", "\n")
    if page := properties.binary_prop_value(tags.PID_HTML):
        return fuller(plain, html_body(page, source, None, properties.body_encoding))
    if page := _text(properties, tags.PID_BODY_HTML):
        return fuller(plain, html_body(page.encode("utf-8-sig"), source, None, None))
    if not plain and (rich := properties.binary_prop_value(tags.PID_RTF_COMPRESSED)):
        return read_rtf(decompress(rich), source).text
    return plain


def _text(properties: Any, *tags: int) -> str:
    """The first of these properties that has a value."""
    values = (str(properties.str_prop_value(tag) or "").rstrip("\0").strip() for tag in tags)
    return next(filter(None, values), "")
