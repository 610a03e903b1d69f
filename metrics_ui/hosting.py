"""What `metrics-lab serve` tells the pages and its workers, as environment variables."""

DATABASE = "METRICS_LAB_DATABASE"
MODELS = "METRICS_LAB_MODELS"
NO_TEACHER_LINK = "METRICS_LAB_NO_TEACHER_LINK"
ROOM_HOST = "METRICS_LAB_ROOM_HOST"

WORKER = "METRICS_LAB_WORKER"
"""Its number. The first process has none."""
TALLY = "METRICS_LAB_TALLY"
"""The descriptor of the file that tally.py maps."""
FIRST_KEY = "METRICS_LAB_FIRST_KEY"
"""The teacher's key as it was printed, which until the first class is made is in no database."""

LOOPBACK = ("localhost", "127.0.0.1", "::1")
MOST_WORKERS = 64
