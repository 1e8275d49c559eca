"""The text of a Word document, with its tables, footnotes and tracked insertions."""

import io

from closeread.errors import InputError, require_extra
from closeread.text.html import html_text


def word_text(content: bytes, source: str) -> str:
    require_extra("files", f"{source}: reading DOCX", "mammoth", "bs4")
    import mammoth

    try:
        converted = mammoth.convert_to_html(
            io.BytesIO(content),
            convert_image=lambda image: [],
            include_embedded_style_map=False,
        )
    except Exception as error:  # Zip, XML and lookup errors all mean the same to the user.
        raise InputError(f"{source} is a damaged Word file ({error})") from error
    return html_text(converted.value, source)
