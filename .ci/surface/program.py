"""The program's commands, flags and JSON fields, as lines that must all stay."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

GATED = {
    "floors": [[[0, 0], [9, 0], [9, 9], [0, 9]], [[20, 0], [29, 0], [29, 9]]],
    "doors": [{"disc": {"x": 4, "y": 4, "r": 1}, "name": "gate"}],
    "jumps": [{"from": [8, 4], "to": [27, 4]}],
}

# Between them, these print every field.
RUNS = [
    "bake gated.json -o gated.navc --prepare-radius 0.5",
    "info gated.navc",
    "info cellar.tmx --depth 1",
    "sketch gated.json -o circles.json",
    "draw gated.json -o gated.svg",
    "path gated.json --from 1,4 --to 28,4 --radius 0.5",
    "path gated.json --from 27,4 --to 1,4",
    "path gated.json --from 15,4 --to 1,4",
    "path gated.json --from 1,4 --to 15,4",
    "path gated.json --from 1,4 --to 15,4 --nearest",
    "walk gated.json --from 1,4 --to 28,4 --radius 0.5",
    "chain trail.csv --links 2 --link-length 16",
    "crowd gated.json --random 2 --seconds 1",
]


class Missing(Exception):
    pass


def check(record):
    gone = set((record / "program.txt").read_text().splitlines()) - surface()
    if gone:
        raise Missing("\n".join(f"gone: {line}" for line in sorted(gone)))


def renew(record):
    (record / "program.txt").write_text("".join(f"{line}\n" for line in sorted(surface())))


def surface():
    build = ["cargo", "build", "--quiet", "--package=navcircle-cli", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    [program] = filter(None, (json.loads(message).get("executable") for message in messages))
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree("levels", folder, dirs_exist_ok=True)
        Path(folder, "gated.json").write_text(json.dumps(GATED))

        def run(words):
            return subprocess.run([program, *words.split()], cwd=folder, capture_output=True, text=True)

        lines = set(flags("navcircle", run("--help").stdout))
        commands = run("--help").stdout.split("Commands:")[1].split("\n\n")[0]
        for command in re.findall(r"^  (\w+)", commands, re.M):
            lines |= {command, *flags(command, run(f"{command} --help").stdout)}
        for words in RUNS:
            result = run(f"{words} --json")
            lines.add(f"{words}: exits with {result.returncode}")
            lines |= set(fields(f"{words.split()[0]} --json: ", json.loads(result.stdout or "null")))
    return lines


def flags(command, page):
    """Each spelling of each option, whether it takes a value, and the values that it lists."""
    for entry in re.split(r"\n(?= {2,6}[-<])", page.split("\nExamples:")[0])[1:]:
        usage = entry.strip().split("  ")[0].split("\n")[0]
        listed = re.search(r"\[possible values: (.*?)\]", entry)
        for name in re.findall(r"(?:^|, )(--?[\w-]+)", usage) or ["ARGUMENT"]:
            yield f"{command} {name}{' VALUE' if '<' in usage and name != 'ARGUMENT' else ''}"
            yield from (f"{command} {name} {value}" for value in (listed[1].split(", ") if listed else []))


def fields(path, value):
    """The path and type of each field. Those that tell cases apart come with their values."""
    if isinstance(value, list):
        yield f"{path} is a list"
        for item in value:
            yield from fields(f"{path}[]", item)
    elif isinstance(value, dict):
        case = f"({value['kind']})" if "kind" in value else ""
        for key, member in value.items():
            yield from fields(f"{path}{case}.{key}", member)
    elif path.endswith((".status", ".shape")):
        yield f"{path} can be {value}"
    else:
        yield f"{path} is {type(value).__name__}"
