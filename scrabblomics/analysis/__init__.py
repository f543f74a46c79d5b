"""Dynamics, primes and divisibility."""
