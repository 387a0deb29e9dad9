"""keys.py TRACED_PROGRAM: the schemas and the readers must agree on every key.

Each examples/SCHEMA.NAME.json is checked against its schema, and then read by a build that prints
the keys that its readers list or ask for. A new key needs no example. A new kind of object needs
one anywhere in them, however empty. Works in the current folder.
"""

import json
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
SCHEMAS = {
    path.stem: json.loads(path.read_text()) for path in (ROOT / "formats/schema").glob("*.json")
}
EXAMPLES = sorted((ROOT / "tests/schemas/examples").glob("*.json"))
# By the start of an example's name; the others are read by "check".
COMMANDS = {"patch": ["landscape", "edit", "state"], "scene.queries": ["query"]}
# Any object may have these.
REMARKS = {"ignore", "$place", "$schema"}
KIND_KEYS = {key for schema in SCHEMAS.values() for key in schema["properties"]} | {"baked"}


def branches(name, node, pointer):
    """The (pointer, schema) of all that a value here may have to satisfy."""
    if not isinstance(node, dict):
        return []
    if "$ref" in node:
        target = SCHEMAS[name]
        for step in node["$ref"].split("/")[1:]:
            target = target[step]
        return branches(name, target, name + node["$ref"])
    found = [(pointer, node)]
    for word in ("allOf", "anyOf", "oneOf"):
        for index, branch in enumerate(node.get(word, [])):
            found += branches(name, branch, f"{pointer}/{word}/{index}")
    return found


def members(name, place, word):
    """The place that "items" or "additionalProperties" leads to."""
    return [
        branch
        for pointer, node in place
        for branch in branches(name, node.get(word), f"{pointer}/{word}")
    ]


def properties(name, place):
    found = defaultdict(list)
    for pointer, node in place:
        for key, child in node.get("properties", {}).items():
            found[key] += branches(name, child, f"{pointer}/properties/{key}")
    return found


def label(place):
    """A name for the kind of object at a place; None if its keys are the user's names."""
    for pointer, node in place:
        is_record = node.get("type") == "object" and not node.get("additionalProperties")
        if is_record or "properties" in node:
            return pointer
    return None


def list_kinds(name, place, kinds):
    if not place or label(place) in kinds:
        return
    children = properties(name, place)
    if label(place):
        kinds[label(place)] = set(children) - REMARKS
    for word in ("items", "additionalProperties"):
        list_kinds(name, members(name, place, word), kinds)
    for child in children.values():
        list_kinds(name, child, kinds)


def marked(name, place, value):
    if isinstance(value, list):
        return [marked(name, members(name, place, "items"), item) for item in value]
    if not isinstance(value, dict):
        return value
    children = properties(name, place)
    others = members(name, place, "additionalProperties")
    copy = {key: marked(name, children.get(key, others), item) for key, item in value.items()}
    return {**copy, "$place": label(place)} if label(place) else copy


def root_of(name):
    return branches(name, SCHEMAS[name], f"{name}#")


def run(*words):
    done = subprocess.run([sys.argv[1], *words], capture_output=True, text=True, check=False)
    lines = done.stderr.splitlines()
    if done.returncode:
        sys.exit("\n".join([" ".join(words)] + [x for x in lines if not x.startswith("key ")]))
    return [line.split(" ", 3)[1:] for line in lines if line.startswith("key ")]


def is_asked_in_passing(kind, key, keys):
    """Finding a file's kind asks for the keys of every kind, and a message for any object's id."""
    return (kind.endswith("#") and key in KIND_KEYS) or (key == "id" and key not in keys)


def read_examples(kinds):
    for source in ("pinned/isle.png", "starter/textures/bricks.png", "pinned/two-rooms.re2dmap"):
        shutil.copy(ROOT / "fixtures" / source, ".")
    run("bake", "isle.png", "--size", "96x96", "-o", "isle")
    run("landscape", "init", "isle", "state")
    for path in EXAMPLES:
        name = path.name.split(".")[0]
        example = json.loads(path.read_text())
        jsonschema.Draft7Validator(SCHEMAS[name]).validate(example)
        Path(path.name).write_text(json.dumps(marked(name, root_of(name), example), indent=1))
    known = defaultdict(set)
    for path in EXAMPLES:
        commands = [words for start, words in COMMANDS.items() if path.name.startswith(start)]
        for how, kind, key in run(*(commands or [["check"]])[0], path.name):
            if how == "listed" or not is_asked_in_passing(kind, key, kinds[kind]):
                known[kind].add(key)
    return known


def main():
    kinds = {}
    for name in SCHEMAS:
        list_kinds(name, root_of(name), kinds)
    known = read_examples(kinds)
    faults = []
    for kind, keys in sorted(kinds.items()):
        if keys and kind not in known:
            faults.append(f"{kind}: no reader saw one; add one to tests/schemas/examples")
            continue
        faults += [f"{kind}: the schema lacks {key}" for key in known[kind] - REMARKS - keys]
        faults += [f"{kind}: the reader lacks {key}" for key in keys - known[kind]]
    print(sum(len(keys) for keys in kinds.values()))
    sys.exit("\n".join(faults) or None)


main()
