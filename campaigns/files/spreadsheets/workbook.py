"""Prints a workbook's tabs as JSON. It runs alone, as a far-off cell can take gigabytes."""

import json
import sys
from datetime import date
from io import BytesIO

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

from trailboss.processes import cap_memory

_MEMORY_MB = 400


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return f"{value:%Y-%m-%d}" if isinstance(value, date) else str(value)


def main() -> None:
    cap_memory(_MEMORY_MB)
    book, tabs = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read())), []
    for about in book.sheets_metadata:
        try:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except MergedCellsNotSupported:  # As in an .ods file.
            sheet, merged = book.get_sheet_by_name(about.name, load_merged_cells=False), []
        rows = enumerate(sheet.to_python(skip_empty_area=False), start=1)
        lines = [(n, list(map(_shown, row))) for n, row in rows if row.count("") < len(row)]
        hidden = about.visible != SheetVisibleEnum.Visible
        tabs.append([about.name, lines, merged, hidden])
    json.dump(tabs, sys.stdout)


if __name__ == "__main__":
    main()
