"""The manual: the pages of docs/, with their lists made from the files and docstrings that they describe."""
