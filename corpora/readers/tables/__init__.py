"""Rows and columns: CSV, workbooks, JSON and DataFrames."""
