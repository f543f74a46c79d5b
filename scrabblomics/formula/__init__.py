"""Formulas: parse, choose an exact pass or a scan, evaluate."""
