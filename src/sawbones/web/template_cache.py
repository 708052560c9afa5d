"""Compiled templates, kept from one start of the server to the next."""

from contextlib import suppress
from importlib.metadata import version

from jinja2.bccache import Bucket, FileSystemBytecodeCache

from sawbones import files


class TemplateCache(FileSystemBytecodeCache):
    def __init__(self) -> None:
        # Jinja notices an edited template, but not a change in its own code or in the settings that we give it.
        super().__init__(str(files.cache_folder()), f"template-{version('sawbones')}-{version('jinja2')}-%s")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)
