"""What every layer may use: errors, integers, primes, text files, plain layout and long jobs."""
