"""The most that fouine-sim accepts, all far above real use. docs/formats.md lists them."""

# The largest square that a deal adds to a tally is under 2**18, so int64 cannot overflow.
DEALS = 10**12
MATCHES = 10**10
SEED = 2**63 - 1
TARGET = 100_000
THREADS = 1024
ROWS = 1000
CONTENDERS = 32
EFFORT = 100_000
MEASURES = 100
FRAME_VALUES = 200_000_000  # deals times columns, from a simulate that writes no log
DEALS_AS_ROWS = 100_000  # of those, in a result saved as JSON or .xlsx

FILE_BYTES = 1_000_000
CLASS_FILE_BYTES = 10_000_000
DEAL_FILE_BYTES = 20_000_000
NOTED_DEALS = 100_000
# A log of that many deals fits both: it takes 70 MB as JSON lines, and 150 MB as a workbook.
NOTEBOOK_BYTES = 100_000_000
WORKBOOK_BYTES = 250_000_000  # once unpacked
CHECKPOINT_BYTES = 200_000_000
NAME_LENGTH = 200
SHEET_ROWS = 1_048_575  # all that Excel has, below a row of headings

RULES = 200
EXPRESSION_LENGTH = 2000
NESTING = 40
CARD_STEPS = 4000
NUMBER = 2**31 - 1
COMBINATIONS = 8_000_000
# A deal that fits a partner's hand or earlier calls must turn up once in this many tries.
TRIES_PER_DEAL = 20_000
