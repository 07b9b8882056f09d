#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Usage: spec.py constants|policy SPEC

Print what a netlink spec implies: the constants of its C header, or what each command accepts.
"""

import sys

import yaml


def c_name(*parts):
    return "_".join(parts).upper().replace("-", "_")


def numbered(prefix, items):
    """The constants of a netlink enum, which counts from 1 and ends with its maximum."""
    for value, item in enumerate(items, 1):
        yield c_name(prefix, item["name"]), value
    yield c_name(prefix, "max"), len(items)


def constants(spec):
    family = spec["name"]
    yield c_name(family, "family-name"), f'"{family}"'
    yield c_name(family, "family-version"), spec.get("version", 1)

    for definition in spec["definitions"]:
        name = c_name(family, definition["name"])
        if definition["type"] == "const":
            yield name, definition["value"]
            continue
        for value, entry in enumerate(definition["entries"], definition.get("value-start", 0)):
            yield c_name(name, entry if isinstance(entry, str) else entry["name"]), value

    for attribute_set in spec["attribute-sets"]:
        infix = [] if attribute_set["name"] == family else [attribute_set["name"]]
        yield from numbered(c_name(family, "a", *infix), attribute_set["attributes"])

    yield from numbered(c_name(family, "cmd"), spec["operations"]["list"])


def print_constants(spec):
    for name, value in constants(spec):
        print(name, value)


def print_rules(sets, set_name, accepted, indent):
    """Print the attributes of a set that are in accepted, or all if that is None."""
    for value, attribute in enumerate(sets[set_name], 1):
        if accepted is not None and attribute["name"] not in accepted:
            continue
        rule = kind = attribute["type"]
        if kind.startswith("u"):
            checks = attribute.get("checks", {})
            rule += f" from {checks.get('min', 0)} to {checks.get('max', 2 ** int(kind[1:]) - 1)}"
        print(f"{indent}attribute {value}: {rule}")
        if kind == "nest":
            print_rules(sets, attribute["nested-attributes"], None, indent + "  ")


def print_policy(spec):
    sets = {each["name"]: each["attributes"] for each in spec["attribute-sets"]}
    for value, operation in enumerate(spec["operations"]["list"], 1):
        print(f"command {value}")
        accepted = operation["do"].get("request", {}).get("attributes", [])
        print_rules(sets, operation["attribute-set"], accepted, "  ")


if __name__ == "__main__":
    with open(sys.argv[2], encoding="utf-8") as file:
        {"constants": print_constants, "policy": print_policy}[sys.argv[1]](yaml.safe_load(file))
