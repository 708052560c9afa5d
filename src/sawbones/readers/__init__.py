"""Other people's files: reading creatures and random tables from them, and writing them back."""

from sawbones.readers.findings import Problem, Reading
from sawbones.readers.formats import read
from sawbones.readers.ways_out import as_csv, as_foundry, as_markdown, as_stat_lines

__all__ = ["Problem", "Reading", "as_csv", "as_foundry", "as_markdown", "as_stat_lines", "read"]
