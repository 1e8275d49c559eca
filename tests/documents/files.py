"""Small files of each kind, made for the tests."""

import io
import struct
import zipfile

import pytest

from closeread.documents.reading import document_from_bytes


def text_of(content, name="upload"):
    return document_from_bytes(content, name).text


def pdf(pages, **encryption):
    """A page is its text, its drawing commands as bytes, or None for a picture."""
    pypdf = pytest.importorskip("pypdf")
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def named(**entries):
        values = {k: NameObject(v) if isinstance(v, str) else v for k, v in entries.items()}
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})

    writer = pypdf.PdfWriter()
    picture = b"q BI /W 1 /H 1 /BPC 8 /CS /G ID x\nEI Q\n"
    for text in pages:
        page = writer.add_blank_page(600, 800)
        font = named(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
        page[NameObject("/Resources")] = named(Font=named(F1=font))
        stream = DecodedStreamObject()
        stream.set_data(
            at(50, 700, text) if isinstance(text, str) else picture if text is None else text
        )
        page.replace_contents(stream)
    if encryption:
        writer.encrypt(**encryption)
    writer.write(out := io.BytesIO())
    return out.getvalue()


def docx(body, styles=""):
    pytest.importorskip("mammoth")
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", xml)
        archive.writestr("word/styles.xml", f'<w:styles xmlns:w="{namespace}">{styles}</w:styles>')
    return out.getvalue()


def run(text, how=""):
    return f'<w:r><w:rPr>{how}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def at(x, y, text, size=12):
    """The commands that draw a line of a PDF."""
    return f"BT /F1 {size} Tf {x} {y} Td ({text}) Tj ET\n".encode("cp1252")


def odt(body, styles=""):
    pytest.importorskip("odfdo")
    names = {name: name for name in ("office", "text", "table", "style")} | {"draw": "drawing"}
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in (names | {"fo": "xsl-fo-compatible"}).items()
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("styles.xml", f"<office:document-styles {spaces}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}>"
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
        )
    return out.getvalue()


def outlook_storage(properties, header_size, storages=None):
    """By MS-OXMSG: numbers stand in one table, and each text or binary value has a stream."""
    table, streams = bytes(header_size), dict(storages or {})
    for tag, value in properties.items():
        if isinstance(value, int):
            table += struct.pack("<HHIQ", 0x40 if value >= 2**32 else 0x03, tag, 0, value)
        else:
            kind, data = (
                (0x1F, value.encode("utf-16-le")) if isinstance(value, str) else (0x102, value)
            )
            table += struct.pack("<HHIQ", kind, tag, 0, len(data))
            streams[f"__substg1.0_{tag:04X}{kind:04X}"] = data
    return streams | {"__properties_version1.0": table}


def compound_file(tree):
    """By MS-CFB, for streams under 4,096 bytes, which all lie in the root's mini stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    entries, mini, mini_table = [], bytearray(), []

    def add(name, node):
        entries.append(
            entry := {"name": name, "next": free, "child": free, "start": end, "size": 0}
        )
        number = len(entries) - 1
        if isinstance(node, dict):
            entry["kind"] = 1 if number else 5
            for child in [add(*item) for item in node.items()]:
                entries[child]["next"], entry["child"] = entry["child"], child
        else:
            count, first = -(-len(node) // 64), len(mini_table)
            entry.update(kind=2, start=first, size=len(node))
            mini_table.extend([*range(first + 1, first + count), end])
            mini.extend(node.ljust(count * 64, b"\0"))
        return number

    table, sectors = [0xFFFFFFFD], bytearray()

    def store(data):
        count, first = -(-len(data) // 512), len(table)
        table.extend([*range(first + 1, first + count), end])
        sectors.extend(data.ljust(count * 512, b"\0"))
        return first, count

    add("Root Entry", tree)
    entries[0].update(start=store(bytes(mini))[0], size=len(mini))
    mini_place = store(struct.pack(f"<{len(mini_table)}I", *mini_table))
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ",
            *(each["name"].encode("utf-16-le"), 2 * len(each["name"]) + 2, each["kind"], 1),
            *(free, each["next"], each["child"], each["start"], each["size"]),
        )
        for each in entries
    )
    header = struct.pack(
        "<8s16x5H6x10I",
        *(bytes.fromhex("d0cf11e0a1b11ae1"), 0x3E, 3, 0xFFFE, 9, 6),
        *(0, 1, store(directory)[0], 0, 4096, *mini_place, end, 0, 0),
    )
    listed = struct.pack(f"<{len(table)}I", *table)
    return header.ljust(512, b"\xff") + listed.ljust(512, b"\xff") + sectors
