"""From strings and a convention to a result, by way of the definitions in `metrics`."""
