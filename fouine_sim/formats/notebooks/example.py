"""The notebook that `review --example` writes."""

import csv
import io

from fouine_sim.errors import InputError
from fouine_sim.files import reading, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.formats.notebooks.columns import FORMAT
from fouine_sim.language import FRENCH, marked, spoken, tr

# A whole deal, one hand with the first tricks, and one hand with only the calls.
EXAMPLE = (
    "dealer,north,east,south,west,calls,trump,play,names,ns_total,ew_total",
    "N,KQ.KT65.A5.J5,76.87.8.KT976,AJ9.Q9.K97.AQ,T85.AJ.QJT6.8,pass 55 pass 60 pass,H,"
    "6H 7H QH JH / 9H AH KH 8H / 8C 5C KC AC / AS 8S QS 6S / QC 6D JC 6C / 7D TD AD 8D / "
    "KS 7S 9S 5S / 5D TC KD JD / JS TS 5H 7C / TH 9C 9D QD,Anne/Benoit/Claire/Denis,0,0",
    "E,,,AS KS 10S 9S 5S AH 7H QD 8D 6D,,60 pass pass pass,S,"
    "AS 6S 7S 8S / KS JS 6C QS,Anne/Benoit/Claire/Denis,90,0",
    "S,,,Q8.K96.J75.K9,,50 pass 55 pass pass,D,,Anne/Benoit/Claire/Denis,165,0",
)
FRENCH_EXAMPLE = (
    "donneur,nord,est,sud,ouest,annonces,atout,jeu,noms,total NS,total EO",
    "nord,RP DP RCo 10Co 6Co 5Co ACa 5Ca VT 5T,7P 6P 8Co 7Co 8Ca RT 10T 9T 7T 6T,"
    "AP VP 9P DCo 9Co RCa 9Ca 7Ca AT DT,10P 8P 5P ACo VCo DCa VCa 10Ca 6Ca 8T,"
    "passe 55 passe 60 passe,coeur,"
    "6Co 7Co DCo VCo / 9Co ACo RCo 8Co / 8T 5T RT AT / AP 8P DP 6P / DT 6Ca VT 6T / "
    "7Ca 10Ca ACa 8Ca / RP 7P 9P 5P / 5Ca 10T RCa VCa / VP 10P 5Co 7T / 10Co 9T 9Ca DCa,"
    "Anne/Benoit/Claire/Denis,0,0",
    "est,,,AP RP 10P 9P 5P ACo 7Co DCa 8Ca 6Ca,,60 passe passe passe,pique,"
    "AP 6P 7P 8P / RP VP 6T DP,Anne/Benoit/Claire/Denis,90,0",
    "sud,,,DP 8P RCo 9Co 6Co VCa 7Ca 5Ca RT 9T,,50 passe 55 passe passe,carreau,,"
    "Anne/Benoit/Claire/Denis,165,0",
)
# What each column is for, in the order of the headings above. The four hands share one.
HAND = marked(
    "That seat's ten cards, as in AS KS 10S 9S 5S AH 7H QD 8D 6D. One hand is enough: "
    "put your own under south."
)
EXPLAINED = (
    marked("Who dealt: N, E, S or W, or their name."),
    *[HAND] * 4,
    marked("Every call from the dealer's left, with spaces between, as in: pass 55 60 pass."),
    marked("The suit that was named: S, H, D or C. It may be left empty."),
    marked(
        "The cards in the order played, with a slash after each trick. "
        "They may stop anywhere, or be left out."
    ),
    marked("The four people, clockwise from North, with slashes between. They may be left out."),
    marked("North-South's total before this deal. It may be left empty."),
    marked("East-West's total before this deal. It may be left empty."),
    marked("The version of this layout. Leave it as it is."),
)
LEAST_WIDTH, MOST_WIDTH = 10, 60  # of a column, in letters
PLAY_HEIGHT = 62  # of the row with a whole play, which wraps over four lines


def example_rows() -> tuple[str, ...]:
    return FRENCH_EXAMPLE if spoken() == FRENCH else EXAMPLE


def separator() -> str:
    """Excel in French parts columns at semicolons."""
    return ";" if spoken() == FRENCH else ","


def write_example(path: PathLike) -> None:
    """A notebook to start from. An earlier file of that name is kept, as a .bak."""
    suffix = reading.named(path).suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise InputError(
            tr("{path} is not named as a notebook. End its name in .csv or .xlsx.", path=path)
        )
    writing.check_writable(path)
    # Stated once, the format cannot be counted upwards when a row is dragged down.
    ends = ("format", str(FORMAT), "", "")
    rows = [[*line.split(","), end] for line, end in zip(example_rows(), ends, strict=True)]
    writing.write(path, _as_csv(rows) if suffix == ".csv" else _as_workbook(rows), keep_old=True)


def _remarks(headings: list[str]) -> list[str]:
    by_message: dict[str, list[str]] = {}
    for heading, message in zip(headings, EXPLAINED, strict=True):
        by_message.setdefault(message, []).append(heading)
    return [
        "# " + tr("{place}: {cause}", place=" / ".join(names), cause=tr(message))
        for message, names in by_message.items()
    ]


def _as_csv(rows: list[list[str]]) -> bytes:
    """Excel reads accents only after a BOM."""
    text, in_french = io.StringIO(), spoken() == FRENCH
    writer = csv.writer(text, delimiter=separator(), lineterminator="\n")
    writer.writerows([*rows, [], *([remark] for remark in _remarks(rows[0]))])
    return text.getvalue().encode("utf-8-sig" if in_french else "utf-8")


def _as_workbook(rows: list[list[str]]) -> bytes:
    """Every column is text, so that Excel makes no date or sum of what is typed in it."""
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        as_text = {"num_format": "@", "text_wrap": True, "valign": "top"}
        usual, bold = book.add_format(as_text), book.add_format(as_text | {"bold": True})
        sheet = book.add_worksheet(tr("notebook"))
        sheet.freeze_panes(1, 0)
        sheet.set_row(1, PLAY_HEIGHT)
        for column, (heading, *cells) in enumerate(zip(*rows, strict=True)):
            width = min(max(LEAST_WIDTH, *(len(cell) + 5 for cell in cells)), MOST_WIDTH)
            sheet.set_column(column, column, width, usual)
            sheet.write_string(0, column, heading, bold)
            sheet.write_comment(0, column, tr(EXPLAINED[column]), {"x_scale": 2, "y_scale": 1.4})
            sheet.write_column(1, column, cells, usual)
        sheet.ignore_errors({"number_stored_as_text": "A1:L1048576"})
        explained = book.add_worksheet(tr("help"))
        explained.set_column(0, 0, 110, usual)
        explained.write_column(0, 0, _remarks(rows[0]))
    return content.getvalue()
