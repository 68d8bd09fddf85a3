"""Corpora that come as archives."""

import tarfile
from pathlib import Path


def unpacked(archive: Path, work: Path) -> Path:
    folder = work / archive.name.partition(".")[0]
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return folder
