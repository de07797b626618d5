"""Naming whatever the tour did not time."""

from bot.cards import routes

BY_FIELD = {routes.Press: "action", routes.UsePanel: "verb", routes.UseScreen: "task", routes.PassTime: "pace"}
"""These routes do something quite different for each value of one field."""
NEVER_OFFERED = {"PassTime travel", "UseScreen scene"}


def commands(specs, path=()):
    """Each command's full name, and its options. It reads an interaction's data just as well."""
    for spec in specs:
        options, here = spec.get("options", []), (*path, spec["name"])
        if options and options[0]["type"] in (1, 2):
            yield from commands(options, here)
        else:
            yield " ".join(here), options


def _everything(specs):
    for command, options in commands(specs):
        yield f"/{command}"
        yield from (f"autocomplete /{command} {one['name']}:" for one in options if one.get("autocomplete"))
    for kind in routes.Route.__subclasses__():
        if field := BY_FIELD.get(kind):
            yield from (f"{kind.__name__} {value}" for value in kind.__annotations__[field])
        else:
            yield kind.__name__


def _name(data):
    if "custom_id" in data:
        route = routes.parse(data["custom_id"])
        field = BY_FIELD.get(type(route))
        return f"{type(route).__name__} {getattr(route, field)}" if field else type(route).__name__
    [(command, options)] = commands([data])
    return next((f"autocomplete /{command} {one['name']}:" for one in options if one.get("focused")), f"/{command}")


def report(specs, answered):
    wanted = set(_everything(specs)) - NEVER_OFFERED
    missed = sorted(wanted - set(map(_name, answered)))
    print(f"Timed {len(wanted) - len(missed)} of {len(wanted)} commands, autocompletes and routes.")
    for name in missed:
        print(f"NOT TIMED: {name}")
