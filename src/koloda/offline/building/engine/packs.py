"""Packs are stored compressed, since a plain file host compresses little or nothing.

They are not named `.gz`, which some hosts would send as an encoding for the browser to undo.
"""

import gzip
import io
import tarfile

from koloda.offline.building.engine.cache import Files


def compressed(data: bytes) -> bytes:
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file:  # no date, and no system's name
        file.write(data)
    return packed.getvalue()


def pack(files: Files) -> bytes:
    """A tar archive in its plainest format, which is all that `engine.js` reads."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            archive.addfile(member, io.BytesIO(files[name]))
    return compressed(data.getvalue())
