"""Scoring trackers against ground truth: sequences, runs, metrics and reports."""
