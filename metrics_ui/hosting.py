"""What `metrics-lab serve` tells the pages, as environment variables."""

DATABASE = "METRICS_LAB_DATABASE"
MODELS = "METRICS_LAB_MODELS"
ROOM_HOST = "METRICS_LAB_ROOM_HOST"
