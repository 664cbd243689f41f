"""One module per format. Each has a NAME, `recognise(source)` and `read(source)`."""
