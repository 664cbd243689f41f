"""The small network behind --neural."""
