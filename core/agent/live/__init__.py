"""A real model in the loop: asking it for the turns that a run lacks, and counting what it did."""
