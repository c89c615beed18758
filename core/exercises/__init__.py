"""A student's function is tabulated in a sandbox, and the table is judged out here."""
