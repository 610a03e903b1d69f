"""What a class needs beyond its pages: this server's database, links with keys, slips and gradebooks."""
