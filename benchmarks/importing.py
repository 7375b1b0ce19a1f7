"""Importing a made-up regional GTFS feed, beside the time that csv needs just to read its stop times."""

import csv
import io
import random
import tempfile
import time
import zipfile
from pathlib import Path

from kq_notebooks.kreuz.importing import imported

SIDE, ROUTES, TRIPS, CALLS = 150, 1_000, 100, 30


def stop_times(rng):
    yield "trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type"
    for route in range(ROUTES):
        x, y, stops = rng.randrange(SIDE), rng.randrange(SIDE), []
        east, north = (1 if each < SIDE / 2 else -1 for each in (x, y))
        for _ in range(CALLS):
            x, y = rng.choice([(x + east, y), (x, y + north)])
            stops.append(f"de:{x}:{y}")
        for trip in range(TRIPS):
            for call, stop in enumerate(stops):
                hours, minutes = divmod(300 + 12 * trip + call * (1 + route % 3), 60)
                yield f"{route}-{trip},{hours}:{minutes:02}:00,{hours}:{minutes:02}:00,{stop},{call},0,0"


def write_feed(path):
    stops = (
        f"de:{x}:{y},Stop {x} {y},{52 + y / 150},{13 + x / 90}" for x in range(SIDE) for y in range(SIDE)
    )
    trips = (f"{route},{route}-{trip}" for route in range(ROUTES) for trip in range(TRIPS))
    tables = {
        "stops": ["stop_id,stop_name,stop_lat,stop_lon", *stops],
        "routes": ["route_id,route_short_name,route_type", *(f"{n},{n},3" for n in range(ROUTES))],
        "trips": ["route_id,trip_id", *trips],
        "stop_times": stop_times(random.Random(0)),
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, rows in tables.items():
            with io.TextIOWrapper(archive.open(f"{name}.txt", "w"), "utf-8") as file:
                file.writelines(f"{row}\n" for row in rows)


def main():
    with tempfile.TemporaryDirectory() as folder:
        write_feed(path := Path(folder, "region.zip"))
        start = time.process_time()
        with zipfile.ZipFile(path) as archive:
            rows = sum(1 for _ in csv.reader(io.TextIOWrapper(archive.open("stop_times.txt"), "utf-8")))
        reading = time.process_time() - start
        found = imported(path)
        importing = time.process_time() - start - reading
    print(*found.report, sep="\n")
    print(f"{rows:,} rows: {importing:.1f} s, {importing / reading:.1f} times as long as reading them")


if __name__ == "__main__":
    main()
