"""Of all the files that were found, those that learners handed in, each with its sender."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

import yaml

from addnorm.grading.files import File, refused
from addnorm.grading.learners import Sender, senders
from addnorm.grading.progress_file import FORMAT
from addnorm.grading.results import CannotGrade

METADATA = "submission_metadata.yml"  # in Gradescope's export
MAX_METADATA_BYTES = 100_000_000  # it also has the results of every attempt
SUBMITTERS = re.compile(rb"(?m)^submission_\d+:\r?\n|^  :submitters:\r?\n(?:  [- ] .*\n?)+")
WORK_NAME = re.compile(r"(?i)\.(py|ipynb|zip|tar|t?gz|bz2|xz|7z|rar)$")
WORK_CONTENT = re.compile(rb'(?m)"%b"|"nbformat"|^def \w+\(' % FORMAT.encode())
LOGS_AND_SETTINGS = re.compile(
    r"(?i)(?<![^/])(\.[^./]|logs?/|__zip_filename__$|(readme|timestamp|requirements)(\.\w+)?$"
    r"|[^/]*(settings|config|metadata)\.json$"
    r"|[^/]*\.(log|out|ini|cfg|conf|toml|ya?ml|lock|otter|pyc|pkl|np[yz])$)"
)


def handed_in(
    files: Sequence[File], titles: Sequence[str]
) -> tuple[list[tuple[File, Sender]], list[File]]:
    """The files to grade, and those that are left out since they only lie beside someone's work."""
    files, submitters = _without_metadata(files)
    sent = list(zip(files, senders((file.inner for file in files), titles), strict=True))
    for file, sender in sent:
        sender.home = sender.home and file.label.removesuffix(file.inner) + sender.home
        if people := submitters.get(sender.home):
            _name_submitters(sender, people)
    work = [(file, sender) for file, sender in sent if _may_be_work(file)]
    labels, homes = {file.label for file, _ in work}, {sender.home for _, sender in work} - {""}
    folders = {folder for label in labels for folder in PurePosixPath(label).parents}

    def is_extra(file: File, sender: Sender) -> bool:
        if file.label in labels or PurePosixPath(file.label).name == METADATA:
            return False
        if homes & {sender.home, *map(str, PurePosixPath(file.label).parents)}:
            return True
        found = LOGS_AND_SETTINGS.search(file.label, len(file.label) - len(file.inner))
        if not found or sender.account:  # all that someone sent has a row, even if it is a log
            return False
        return PurePosixPath(file.label[: found.start()]) in folders

    extra = {file.label: file for file, sender in sent if is_extra(file, sender)}
    return [each for each in sent if each[0].label not in extra], list(extra.values())


def _may_be_work(file: File) -> bool:
    if WORK_NAME.search(file.label):
        return True
    if LOGS_AND_SETTINGS.search(file.inner):
        return False
    try:
        return bool(WORK_CONTENT.search(file.read()))
    except CannotGrade:
        return file.label.lower().endswith(".json")


def _without_metadata(files: Sequence[File]) -> tuple[list[File], dict[str, Any]]:
    """The other files, and Gradescope's submitters under the path of their folder."""
    others, submitters = [], {}
    for file in files:
        folder, slash, name = file.label.rpartition("/")
        if name != METADATA:
            others.append(file)
            continue
        try:
            lines = b"".join(SUBMITTERS.findall(file.read(MAX_METADATA_BYTES)))
            for key, entry in yaml.load(lines, yaml.BaseLoader).items():  # all values stay text
                submitters[folder + slash + key] = [
                    {part: str(person.get(f":{part}", "")) for part in ("name", "sid", "email")}
                    for person in entry[":submitters"]
                ]
        except (CannotGrade, yaml.YAMLError, AttributeError, LookupError, TypeError):
            cause = "Gradescope's list of senders cannot be read. Export the submissions again"
            others.append(refused(file, cause))
    return others, submitters


def _name_submitters(sender: Sender, people: Sequence[dict[str, str]]) -> None:
    first, *rest = people
    sender.ids = [each for each in (first["sid"], first["email"]) if each]
    sender.account = next(iter(sender.ids), sender.account)
    sender.name, sender.is_named = first["name"] or sender.name, bool(first["name"])
    sender.partners = [each["name"] for each in rest]
