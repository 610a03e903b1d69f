"""What `metrics-lab serve` tells the pages, as environment variables."""

DATABASE = "METRICS_LAB_DATABASE"
MODELS = "METRICS_LAB_MODELS"
NO_TEACHER_LINK = "METRICS_LAB_NO_TEACHER_LINK"
ROOM_HOST = "METRICS_LAB_ROOM_HOST"

LOOPBACK = ("localhost", "127.0.0.1", "::1")
