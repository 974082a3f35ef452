"""How much of a plan is read, in every layout. The statusline loads this, so it imports nothing."""

LARGEST_FILE = 10 * 1024 * 1024
# How much of a plan's document, such as a summary or a report, is read.
HEAD_BYTES = 64 * 1024
MOST_FILES = 200_000
MOST_CARDS = 10_000
