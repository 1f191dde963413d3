"""A result is saved, shown and read back."""

import json

import openpyxl
import pandas as pd
import pytest
from support import TESTS, tables

from fouine_sim import InputError, Result, evaluate, load, replay, simulate
from fouine_sim.commands.evaluate.command import COMMAND
from fouine_sim.findings import Findings
from fouine_sim.formats.class_files import read_classes
from fouine_sim.hands.classes import NAMED

SAMPLES = TESTS / "samples"


def sample(name):
    return replay(SAMPLES / "log.csv") if name == "replay" else load(SAMPLES / f"{name}.json")


def renamed(name):
    document = json.loads((SAMPLES / "evaluate.json").read_text())
    for rows in document["tables"].values():
        rows[0]["name"] = name
    return Result(
        Findings("evaluate", document["run"] | {"hands": [name]}, document["tables"]), COMMAND
    )


def defined(result):
    return {
        name: [{key: value for key, value in row.items() if value is not None} for row in rows]
        for name, rows in tables(result).items()
    }


@pytest.mark.parametrize("kind", ["json", "parquet", "xlsx", "csv"])
@pytest.mark.parametrize(
    "name",
    ["evaluate", "compare", "advise", "replay", pytest.param("calibrate", marks=pytest.mark.slow)],
)
def test_what_is_saved_loads(folder, name, kind):
    result = sample(name)
    result.save(f"r.{kind}")
    again = load(f"r.{kind}")
    assert again.command == name and defined(again) == defined(result)
    if kind != "csv":
        assert (again.run, again.text()) == (result.run, result.text())
        assert tables(again) == tables(result)


def test_released_parquet_prints_and_released_csv_gives_its_tables():
    whole, parquet, csv = (
        load(SAMPLES / f"evaluate.{kind}") for kind in ("json", "parquet", "csv")
    )
    assert defined(parquet) == defined(csv) == defined(whole) and parquet.text() == whole.text()
    assert "not its run" in " ".join(repr(csv).split()) and "declare: 1 row" in repr(csv)
    for needs_the_run in (csv.text, csv.figures):
        with pytest.raises(InputError, match="evaluate.csv holds the tables .* but not its run"):
            needs_the_run()


def test_what_is_no_result_is_refused_with_its_cause(folder):
    (folder / "cut.parquet").write_bytes((SAMPLES / "evaluate.parquet").read_bytes()[:-50])
    (folder / "cut.csv").write_bytes((SAMPLES / "evaluate.csv").read_bytes()[:-50])
    sample("evaluate").save("r.md")
    causes = {
        "cut.parquet": "cut short",
        "cut.csv": "line 3: the row is cut",
        "r.md": "for reading",
    }
    causes |= {SAMPLES / f"log.{kind}": "log of deals" for kind in ("csv", "jsonl", "parquet")}
    causes |= {SAMPLES / name: "not a saved result" for name in ("classes.csv", "advise.ckpt")}
    for path, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            load(path)


@pytest.mark.parametrize(
    "change",
    [
        {"command": "dance"},
        {"run": {"seed": []}},
        {"tables": {}},
        {"tables": {"declare": [{"name": 1}]}},
        {"tables": {"declare": [3]}},
        {"tables": {"declare": None}},
    ],
    ids=str,
)
def test_json_of_the_wrong_shape_names_the_file(folder, change):
    document = json.loads((SAMPLES / "evaluate.json").read_text()) | change
    (folder / "odd.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match="odd.json"):
        result = load("odd.json")
        assert "odd.json" in repr(result) and "odd.json" in result._repr_html_()
        result.text()


@pytest.mark.parametrize("path", [None, 3, b"r.csv", ["r.csv"], "r\0.csv", "r.doc"])
def test_saving_to_what_is_no_file_is_refused(folder, path):
    with pytest.raises(InputError):
        sample("evaluate").save(path)
    assert not list(folder.iterdir())


def test_a_name_stays_text_everywhere(folder):
    result = renamed("=1+1\x1b[2J\x9b\x7f<script>$")
    for format in ("csv", "json"):
        assert result.text(format).replace("\n", "").isprintable()
    page = result._repr_html_()
    assert "<table>" in page and "&lt;script&gt;" in page and "<script" not in page
    result.save("r.xlsx")
    book = openpyxl.load_workbook("r.xlsx")
    assert book.sheetnames == ["declare", "auction", "run"]
    assert (book["declare"]["A2"].value, book["declare"]["A2"].data_type) == (
        "=1+1 [2J  <script>$",
        "s",
    )
    assert pd.read_excel("r.xlsx").make_rate[0] == result.declare.make_rate[0]


def test_a_workbook_keeps_a_long_seed_and_a_long_run(folder):
    run = {"seed": 2**63 - 1, "hands": ["= - " * 20_000]}
    Result(Findings("evaluate", run, {"declare": [{"name": "55"}]}), COMMAND).save("r.xlsx")
    assert load("r.xlsx").run == run and tables(load("r.xlsx")) == {"declare": [{"name": "55"}]}


@pytest.fixture(scope="module")
def evaluated():
    return evaluate("aces >= 3", "raise-to-55", "AKT95.A7.Q86.", bid="60,65", deals=10, seed=1)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json", "parquet"])
def test_a_result_of_evaluate_is_a_class_file(folder, caplog, evaluated, kind):
    evaluated.save(f"r.{kind}")
    caplog.clear()
    found = {each.name: each for each in read_classes(f"r.{kind}")}
    assert found.keys() == set(evaluated.auction.name) and not caplog.messages
    assert found["raise-to-55"] == NAMED["raise-to-55"] and found["aces >= 3"].bid is None


def test_a_result_of_simulate_on_one_line_is_no_log(folder):
    found = simulate(deals=3, seed=1)
    (folder / "line.json").write_text(json.dumps(json.loads(found.text("json"))))
    assert load("line.json").deals.equals(found.deals)
