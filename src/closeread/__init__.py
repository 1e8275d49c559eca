"""Reading comprehension that runs offline and points at the exact words."""
