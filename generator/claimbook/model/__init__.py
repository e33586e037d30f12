"""Plain frozen data, with no I/O: what a library says, and what checking it found."""
