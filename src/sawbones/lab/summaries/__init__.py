"""Odds and reports in words and plain tables."""
