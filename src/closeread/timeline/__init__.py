"""A released import path. The timeline is built in `closeread.chronology`."""
