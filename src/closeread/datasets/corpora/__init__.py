"""Published corpora of events and times, each read into passages with `Links`."""
