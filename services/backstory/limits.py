"""Every limit on what users bring, set well above real use. docs/limits.md lists them."""

SENTENCE_CHARS = 1_000  # an ending, an event, a condition, a fact or a hint
PREMISE_CHARS = 1_000
NAME_CHARS = 200  # a world, an entity or an id
GROWN_EVENTS = 5_000  # what one plan may be asked to grow to
INCLUDED_EVENTS = 15  # that one `plan` may require
PLAN_EVENTS = 20_000  # what a plan file may hold
PLAN_CONDITIONS = 100_000
BIBLE_CHARS = 2_000_000  # a story bible
DESCRIPTION_CHARS = 10_000  # of a world or an entity
BACKUP_BYTES = 2**30  # a world, as one file
FILE_BYTES = 64 * 2**20  # any file read or uploaded
UNPACKED_BYTES = 256 * 2**20  # a DOCX or EPUB, once unpacked
MANUSCRIPT_SENTENCES = 1_000_000  # War and Peace has about 30,000
SUGGESTIONS = 20  # what one `continue` may be asked for
ALTERNATIVES = 10  # what one `regrow` may be asked for
STORYLINE_KEYWORDS = 10  # in a storyline that the writer gives
BATCH_ENDINGS = 100_000
DRAFT_WORDS = 100_000
REQUEST_BYTES = 2**20  # an HTTP body that is not an upload
