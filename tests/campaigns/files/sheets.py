"""Reads a sheet as its preview does, and answers its questions."""

import io
import zipfile
from xml.sax.saxutils import escape

from openpyxl import Workbook

from campaigns.files.spreadsheets import posse_layout, weapon_list
from campaigns.files.spreadsheets.posse_reading import read_posse
from campaigns.files.spreadsheets.posse_roles import sort_rows
from campaigns.files.spreadsheets.previewing import Plan, Sheet, preview_of
from campaigns.files.spreadsheets.sources import source_of
from rules.engine.refusal import Refusal
from rules.engine.rulebook import default_rules


def _read(source, layout, reader, answers):
    """Each answer is the label of an option, or typed text, for the first open question.

    A question that is left open is raised as a refusal, as the button would give it.
    """
    sheet, found = Sheet(source_of(source), {}), []

    def plan(grid, _):
        found.append(reader(grid))
        return Plan([], [], [], dict)

    for answer in (*answers, None):
        preview = preview_of(sheet, layout, plan)
        if answer is not None:
            question = preview.questions.open[0]
            values = {label: value for value, label in question.options.items()}
            typed = not values or answer in question.others
            sheet.answers[question.key] = answer if typed else values[answer]
    if preview.obstacles:
        raise Refusal(*preview.problems, *(each.text for each in preview.questions.open))
    return found[-1]


def posse(source, *answers, rules=None, name=""):
    rules = rules or default_rules()

    def reader(grid):
        sort_rows(grid, rules)
        return read_posse(grid, rules, name).arrival

    return _read(source, posse_layout.LAYOUT, reader, answers)


def weapons(source, *answers, before=None):
    def reader(grid):
        return weapon_list.read_weapons(grid, before or {}).table

    return _read(source, weapon_list.LAYOUT, reader, answers)


def workbook(*tabs, merged=()):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(tabs, start=1):
        tab = book.create_sheet(f"Week {number}")
        for row in rows:
            tab.append(row)
        for cells in merged:
            tab.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def open_document(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(cell.format(escape(e)) for e in row)}</table:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Posse">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()
