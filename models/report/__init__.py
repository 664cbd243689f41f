"""A corpus as one web page. Its wording is in page.html."""
