"""Every path, timed on servers of three sizes, and an idle bot."""

from functools import partial

from bench.wide import idle, servers, tour

PARTS = {size.name: partial(tour.measure, size) for size in servers.SIZES} | {"idle": idle.measure}
