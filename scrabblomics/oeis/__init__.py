"""Work with the OEIS: its entries, its file formats, and checking one against the other."""
