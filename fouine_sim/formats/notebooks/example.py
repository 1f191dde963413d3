"""The notebook that `review --example` writes."""

from fouine_sim.errors import InputError
from fouine_sim.files import reading, workbook_writer, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.formats.notebooks.columns import FORMAT
from fouine_sim.language import FRENCH, spoken, tr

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


def write_example(path: PathLike) -> None:
    """A notebook to start from. An earlier file of that name is kept, as a .bak."""
    suffix = reading.named(path).suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise InputError(
            tr("{path} is not named as a notebook. End its name in .csv or .xlsx.", path=path)
        )
    writing.check_writable(path)
    example = FRENCH_EXAMPLE if spoken() == FRENCH else EXAMPLE
    # Stated once, the format cannot be counted upwards when a row is dragged down.
    lines = [f"{line},{end}" for line, end in zip(example, ("format", FORMAT, "", ""), strict=True)]
    with writing.replacing(path, keep_old=True) as draft, draft.open("wb") as file:
        if suffix == ".csv":
            file.write("".join(f"{line}\n" for line in lines).encode())
            return
        with workbook_writer.writing_to(file) as start:
            add_row = start("notebook", lines[0].split(","))
            for line in lines[1:]:
                add_row(int(cell) if cell.isdecimal() else cell or None for cell in line.split(","))
