"""Entries as a table in a Word document."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from closeread.chronology.results import Entry
from closeread.exports.rows import HEADINGS, Row, date_notes, legend, printable, rows_of

if TYPE_CHECKING:
    from docx.document import Document
    from docx.table import Table, _Cell, _Row

# In centimetres: A4 on its side, with a table that fits US Letter too.
_PAGE = 29.7, 21.0
_MARGIN = 2.0
_WIDTHS = 1.3, 4.6, 11.7, 3.1, 5.0
# By their ids, which python-docx sets far faster than names.
_CELL, _SMALL = "Entry", "Remark"


def word_export(entries: Sequence[Entry], title: str, note: str) -> bytes:
    import docx

    document = docx.Document()
    title, rows = printable(title), rows_of(entries)
    _set_properties(document, title)
    _set_styles(document)
    _set_page(document, title)
    document.add_heading(title, level=1)
    if note:
        document.add_paragraph(printable(note))
    for line in [*legend(rows), *date_notes(rows)]:
        document.add_paragraph(line, style=_SMALL)
    document.paragraphs[-1].paragraph_format.space_after = document.styles["Normal"].font.size
    table = _add_table(document)
    for row in rows:
        _add_row(table, row)
    document.add_paragraph(style=_SMALL)  # Word needs a paragraph after a table.
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _element(tag: str, **attributes: object) -> Any:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    return OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(each) for key, each in attributes.items()})


def _set_properties(document: "Document", title: str) -> None:
    """The library's template names the library as author, and is of an older Word."""
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title[:255], "", ""
    properties.created = properties.modified = datetime.now(UTC)
    for version in document.settings.element.xpath("//*[@w:name='compatibilityMode']/@w:val"):
        version.getparent().set(version.attrname, "15")


def _set_styles(document: "Document") -> None:
    from docx.enum.style import WD_STYLE_TYPE
    from docx.shared import Pt, RGBColor

    styles = document.styles
    normal, heading = styles["Normal"], styles["Heading 1"]
    normal.font.name, normal.font.size = "Calibri", Pt(10)
    normal.paragraph_format.line_spacing, normal.paragraph_format.space_after = 1, Pt(4)
    heading.font.size, heading.font.color.rgb = Pt(16), RGBColor(0, 0, 0)
    heading.paragraph_format.space_before, heading.paragraph_format.space_after = Pt(0), Pt(4)
    for name in (_CELL, _SMALL):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = normal
        style.paragraph_format.space_after = Pt(0)
    for name in (_SMALL, "Footer"):
        styles[name].font.size, styles[name].font.color.rgb = Pt(8.5), RGBColor(64, 64, 64)


def _set_page(document: "Document", title: str) -> None:
    from docx.enum.section import WD_ORIENT
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Cm

    section = document.sections[0]
    section.orientation = WD_ORIENT.LANDSCAPE
    section.page_width, section.page_height = map(Cm, _PAGE)
    section.left_margin = section.right_margin = Cm(_MARGIN)
    section.top_margin = section.bottom_margin = Cm(_MARGIN)
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    for words, field in ((f"{title}  |  Page ", "PAGE"), (" of ", "NUMPAGES")):
        footer.add_run(words)
        instruction = _element("instrText")
        instruction.text = field
        begin, end = (_element("fldChar", fldCharType=edge) for edge in ("begin", "end"))
        for part in (begin, instruction, end):
            footer.add_run()._r.append(part)


def _add_table(document: "Document") -> "Table":
    from docx.shared import Cm

    table: Table = document.add_table(rows=0, cols=len(HEADINGS), style="Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, _WIDTHS, strict=True):
        column.width = Cm(width)
    borders, padding = _element("tblBorders"), _element("tblCellMar")
    for side in ("top", "left", "bottom", "right", "insideH", "insideV"):
        borders.append(_element(side, val="single", sz=4, color="A6A6A6"))
    for side, twips in (("top", 50), ("left", 90), ("bottom", 50), ("right", 90)):
        padding.append(_element(side, w=twips, type="dxa"))
    fixed = table._tbl.tblPr.xpath("w:tblLayout")[0]  # The schema fixes the order of the three.
    fixed.addprevious(borders)
    fixed.addnext(padding)
    header = _new_cells(table, "tblHeader")  # repeated on each page
    for cell, heading in zip(header, HEADINGS, strict=True):
        _add(cell, heading, bold=True)
        cell._tc.get_or_add_tcPr().append(_element("shd", val="clear", fill="E7E6E6"))
    return table


def _new_cells(table: "Table", setting: str) -> Sequence["_Cell"]:
    row: _Row = table.add_row()  # type: ignore[no-untyped-call]
    row._tr.get_or_add_trPr().append(_element(setting))
    return row.cells


def _add_row(table: "Table", row: Row) -> None:
    number, when, what, status, source = _new_cells(table, "cantSplit")
    _add(number, str(row.number))
    _add(when, row.when_with_note, italic=row.guessed)
    _add(what, row.what)
    _add(what, row.dispute, _SMALL)
    _add(status, row.status)
    for mark in row.marks:
        _add(status, mark, bold=True)
    for citation in row.citations:
        _add(source, citation, _SMALL)


def _add(
    cell: "_Cell", text: str, style: str = _CELL, *, bold: bool = False, italic: bool = False
) -> None:
    """A paragraph, unless `text` is empty. A new cell has its first one already."""
    if not text:
        return
    paragraph = cell.add_paragraph() if cell._tc.xpath("w:p[1]/w:r") else cell.paragraphs[0]
    paragraph._p.style = style
    run = paragraph.add_run(text)
    if bold or italic:
        run.bold, run.italic = bold, italic
