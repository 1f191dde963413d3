"""Small input files, written as a test needs them."""

import openpyxl

from fouine_sim.formats.class_files import read_classes

CARD = 'name = "prudent à Québec"\n\n[[rule]]\nwhen = "aces >= 2 and my_bid == 0"\nbid = 55\n'


def classes_in(folder, content):
    (folder / "classes.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return [(each.name, each.bid) for each in read_classes("classes.csv")]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book
