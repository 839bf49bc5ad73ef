"""Commands on the model store."""

import argparse
import re
import sys
from pathlib import Path

from desktop_app.cli.output import Commands, command, complain, group, show
from model_store import install, installed
from model_store.catalogue import catalogue
from model_store.errors import ModelError


def add_commands(commands: Commands) -> None:
    models = group(commands, "models", "list, fetch, add or verify models")
    command(models, "list", "list the installed models", _list).add_argument(
        "--all", action="store_true", help="also those in the catalogue that are not installed"
    )
    fetching = command(
        models, "fetch", "download and build models; the only command that uses the network", fetch
    )
    fetching.add_argument("ids", nargs="*", metavar="ID", help="default: every model that the app needs")
    fetching.add_argument("--base", choices=list(catalogue().bases), help="only download this, to train on")
    add = command(models, "add", "add a GGUF chat model of your own", _add)
    add.add_argument("file", type=Path, metavar="FILE")
    add.add_argument("--id", help="default: from the file's name")
    verify = command(models, "verify", "compare every byte with what was installed", _verify)
    verify.add_argument("ids", nargs="*", metavar="ID", help="default: those needed and those installed")


def fetch(options: argparse.Namespace) -> None:
    if options.base:
        install.fetch_base(options.base)
    for model_id in options.ids or ([] if options.base else _needed()):
        if not installed.is_whole(model_id):
            print(f"Fetching and building '{model_id}'…", file=sys.stderr, flush=True)
            install.fetch(model_id)
        _show(options, model_id)


def _list(options: argparse.Namespace) -> None:
    shown = [each for each in _known() if options.all or installed.is_installed(each)]
    for model_id in shown:
        _show(options, model_id)
    if not shown:
        complain("No model is installed: run 'stillroom models fetch'.")


def _add(options: argparse.Namespace) -> None:
    model_id = options.id or re.sub(r"[^a-z0-9._]+", "-", options.file.stem.lower()).strip("-._")[:64]
    install.add(options.file, model_id)
    _show(options, model_id)


def _verify(options: argparse.Namespace) -> int:
    failed = False
    for model_id in options.ids or [
        each for each in _known() if each in _needed() or installed.is_installed(each)
    ]:
        try:
            path = installed.verified(model_id)
            show(options, {"id": model_id, "path": str(path), "whole": True}, f"{model_id}: whole")
        except ModelError as error:
            complain(str(error))
            failed = True
    return int(failed)


def _needed() -> list[str]:
    return [model_id for model_id, recipe in catalogue().models.items() if recipe.default]


def _known() -> list[str]:
    return [*catalogue().models, *installed.added_ids()]


def _show(options: argparse.Namespace, model_id: str) -> None:
    path = str(installed.path_of(model_id)) if installed.is_installed(model_id) else None
    facts = {"id": model_id, "path": path, "purpose": "Added by you"}
    if recipe := catalogue().models.get(model_id):
        source = recipe.source
        facts |= {"purpose": recipe.purpose, "source": source.repository, "licence": source.licence}
    show(options, facts, f"{model_id:<12} {facts['purpose']}\n{'':<12} {path or 'not installed'}")
