"""skyline() beside row_number(), on a million hotels and the server's default settings."""

from functools import partial

import scratch_server
from measure import at_most, best, heading, row

HOTELS = """CREATE TABLE hotels AS SELECT 'hotel' || i AS name, (1 + floor(random() * 4096))::{0} AS distance,
(1 + floor(random() * 5000))::{0} AS price, (1 + floor(random() * 5))::int AS stars
FROM generate_series(1, 1000000) i"""
OURS = "SELECT name FROM (SELECT name, skyline(distance, price, -stars) OVER () AS keep FROM hotels) h WHERE keep"
PEER = "SELECT name FROM (SELECT name, row_number() OVER () AS n FROM hotels) h WHERE n % 100000 = 0"

if __name__ == "__main__":
    heading("1e6 hotels", "row_number(), s", "skyline(), s", "Times as long", "Target")
    with scratch_server.running() as server:
        for kind in ("integer", "float8", "numeric(8, 2)"):
            server.run("DROP TABLE IF EXISTS hotels", HOTELS.format(kind), "VACUUM ANALYZE hotels")
            peer, ours = (best(partial(server.run, query), 3)[0] for query in (PEER, OURS))
            row(kind, peer, ours, *at_most(ours / peer, 3))
