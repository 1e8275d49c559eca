"""What a person changes in a chronology, and the file that keeps it."""
