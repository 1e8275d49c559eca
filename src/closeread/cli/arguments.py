"""The command line's grammar. It imports nothing heavy, so that `--help` is instant."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from closeread.errors import InputError

_FORMATS = (
    "torque, marked, recam, race, wikihop, table, documents, "
    "meantime, storyline, dependency-graphs or maccrobat"
)
_READ_FILES = ("ask", "timeline", "choose", "predict", "evaluate", "train", "text")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See '{self.prog} --help'.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"closeread {version('closeread')}")
        parser.exit()


def _shared() -> dict[str, _Parser]:
    """Groups of options that several commands take."""
    names = "model dates data json html windows encoding corrections cache"
    groups = {name: _Parser(add_help=False) for name in names.split()}
    add = groups["model"].add_argument_group("model").add_argument
    add("--model", metavar="NAME_OR_FOLDER", help="a shipped name, a folder or a hub owner/name")
    add("--precision", default="auto", choices=["auto", "int8", "fp32", "bf16"])
    add("--device", default="cpu", help="cpu (ONNX Runtime), torch (torch on the CPU), cuda or mps")
    add("--threads", type=int, help="default: the cores that this process may use")

    add = groups["dates"].add_argument
    add("--date", metavar="2024-03-14", help="the day the text was written")
    add = groups["dates"].add_mutually_exclusive_group().add_argument
    add("--day-first", action="store_true", default=None, help="03/04/2024 is 3 April")
    add("--month-first", dest="day_first", action="store_false", default=None, help="it is 4 March")

    add = groups["data"].add_argument
    add("--format", help=f"{_FORMATS}; default: told from the content")
    add("--label-base", type=int, choices=[0, 1], help="whether numeric labels count from 0 or 1")

    groups["encoding"].add_argument(
        "--encoding", metavar="NAME", help="of text that is not UTF-8, UTF-16 or Windows-1252"
    )
    groups["corrections"].add_argument(
        "--corrections", type=Path, metavar="FILE", help="apply those saved from the web page"
    )
    groups["cache"].add_argument(
        "--cache", metavar="FOLDER", help="keep what was read there, to read only new documents"
    )
    groups["json"].add_argument("--json", action="store_true", help="print JSON")
    groups["html"].add_argument(
        "--html", type=Path, metavar="OUT", help="write a report; - prints it"
    )
    groups["windows"].add_argument(
        "--every-window", action="store_true", help="read all of the text, not its promising parts"
    )
    return groups


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="closeread",
        description="Reading comprehension that runs offline and points at the exact words.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    shared = _shared()
    files = {"type": Path, "nargs": "+", "action": "extend", "metavar": "FILE"}

    def command(name: str, summary: str, groups: str = "") -> Any:
        parents = [shared[group] for group in groups.split()]
        if name in _READ_FILES:
            parents.append(shared["encoding"])
        return commands.add_parser(
            name, help=summary, description=summary, parents=parents
        ).add_argument

    on_a_case = "json html dates corrections cache model"
    add = command("ask", "Ask when, how long, who or what happened.", on_a_case)
    add("file", metavar="PATH", help="a document or a folder, or - for standard input")
    add("questions", metavar="QUESTION", nargs="+")
    add("--entry", metavar="ID", action="append", default=[], help="the one meant, if several fit")
    add("--anchor-at", type=int, metavar="OFFSET", help="the same, by its place in the text")

    add = command("timeline", "Make a chronology from documents.", on_a_case)
    add("paths", metavar="PATH", nargs="+", help="documents or folders, or - for standard input")
    add("--all", action="store_true", help="show background, description and advice too")
    add("--out", type=Path, metavar="FILE", help="write .md, .csv, .xlsx, .docx, .html or .json")
    add("--csv", type=Path, metavar="OUT", help="write a row for each event word; - prints it")

    add = command("choose", "Choose an option or fill a blank.", "json html windows model")
    add("files", metavar="FILE", nargs="+", help="documents, or - for standard input")
    add("--question", required=True, help="a plain question, or a sentence with ___ in it")
    add("--option", dest="options", action="append", default=[], help="give two or more")
    add("--windows", type=int, metavar="N", help="read the N most promising windows")

    add = command("predict", "Answer a whole data set or folder.", "data dates windows model")
    add("data", metavar="DATA", type=Path)
    add("--out", type=Path, help="a .jsonl or .csv file, resumed if it exists; default: print")
    add("--question", dest="questions", action="append", default=[], help="ask of every document")
    add("--option", dest="options", action="append", default=[], help="an option for --question")
    add("--ray", nargs="?", const="", metavar="ADDRESS", help="run on Ray; no address starts it")
    add("--submission", type=Path, metavar="OUT", help="also write a ReCAM or TORQUE entry")
    add("--qid-map", type=Path, metavar="FILE", help="TORQUE's; default: qid_map.json beside DATA")

    add = command("evaluate", "Score a model on labelled data.", "json data dates windows model")
    add("data", metavar="DATA", type=Path)
    add("--predictions", type=Path, metavar="FILE", help="score this output of predict instead")
    add("--errors", action="store_true", help="list the wrong answers beside the gold")

    add = command("train", "Train a model, or resume training it.", "data")
    add("recipe", metavar="RECIPE", help="a shipped recipe such as temporal, or a TOML file")
    add("--train", **files, required=True)
    add("--dev", **files, help="default: held out")
    add("--teacher", **files, help="predictions that answer the open questions in --train")
    add("--corrections", type=Path, metavar="FILE", help="labels the documents in --train")
    add("--out", type=Path, required=True, metavar="FOLDER")
    add("--set", nargs="+", action="extend", default=[], metavar="KEY=VALUE")

    add = command("reproduce", "Train and score the systems in a paper's tables.", "json")
    add("paper", choices=["temporal", "choice"])
    add("--data", type=Path, required=True, metavar="FOLDER", help="TORQUE's or ReCAM's files")
    add("--out", type=Path, required=True, metavar="FOLDER", help="resumed if it exists")
    add("--size", default="small", choices=["small", "medium", "paper"], help="paper needs a GPU")
    add("--only", nargs="+", action="extend", default=[], metavar="RECIPE", help="train just these")
    add("--set", nargs="+", action="extend", default=[], metavar="KEY=VALUE", help="for every run")
    add("--device", default="cpu", help="what predicts: cpu, cuda or mps")

    add = command("serve", "Open a local web page and an HTTP API.", "cache model")
    add("--port", type=int, default=8000)
    add("--host", default="127.0.0.1", help="any address but loopback needs a token")
    add("--token", help="default: the CLOSEREAD_TOKEN variable")
    add("--choice-model", metavar="NAME_OR_FOLDER", help="--model names the temporal one")

    add = command("download", "Fetch what the models need, to work offline.")
    add("models", metavar="MODEL", nargs="*", help="default: all that the default readers use")
    add("--to", type=Path, metavar="FOLDER", help="make a folder for a machine with no network")

    add = command("text", "Print the text that offsets into a file refer to.")
    add("file", metavar="FILE")

    command("demo", "Run every reader on a bundled text.", "model")
    return parser
