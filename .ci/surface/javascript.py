"""The npm package's types, as TypeScript that uses each as a released program may have."""

import re
import subprocess
from pathlib import Path

PACKAGE = Path("crates/navcircle-js")
# Each entry point, with the declarations that it exports from.
MODULES = {"core": ["wasm/core.d.ts", "js/core.d.ts"], "formats": ["js/formats.d.ts"]}
SPECIFIERS = {"core": "navcircle", "formats": "navcircle/formats"}


def check(record):
    subprocess.run(["playground/node_modules/.bin/tsc", "-p", record], check=True)


def renew(record):
    lines = ["// Written by `.ci/released --renew`. Types are as released; values are today's."]
    lines += [f'import * as {module} from "{specifier}";' for module, specifier in SPECIFIERS.items()]
    # An optional field could be dropped with no call the wiser, so names are compared too.
    lines.append("type Names<T> = T extends string ? T : T extends object ? keyof T : never;")
    for module, files in MODULES.items():
        texts = [re.sub(r"/\*.*?\*/|//[^\n]*", "", (PACKAGE / file).read_text(), flags=re.S) for file in files]
        exported = set(re.findall(r"\w+", texts[-1]))
        for text in texts:
            for declaration in re.split(r"^export ", text, flags=re.M)[1:]:
                lines += uses(module, " ".join(declaration.split()), exported, text is texts[-1])
    (record / "javascript.ts").write_text("\n".join(lines) + "\n")


def uses(module, declaration, exported, is_entry):
    match re.match(r"(default function|\w*) ?(\w*)(.*)", declaration).groups():
        case ("type" | "interface") as kind, name, rest if name:
            yield f"{kind} {name}{rest}"
            if name in exported:
                yield f"true satisfies [Names<{name}>] extends [Names<{module}.{name}>] ? true : false;"
        case "class", name, body if name in exported:
            yield f"type {name} = {module}.{name};"
            for member in parts(body.strip()[1:-1], ";"):
                yield from member_uses(f"{module}.{name}", name, member)
        case "function", name, signature if name in exported:
            yield call(f"{module}.{name}", signature.rstrip(";"))
        case "default function", _, signature if is_entry:
            yield call(f"{module}.default", signature.rstrip(";"))


def member_uses(value, kind, member):
    modifier, name, rest = re.match(r"(?:(private|static|readonly) )?([\w.\[\]]+)(.*)", member).groups()
    access = name if name.startswith("[") else f".{name}"
    if modifier == "private":
        return
    if name == "constructor":
        yield call(f"new {value}", f"{rest}: {kind}")
    elif modifier == "static":
        yield call(value + access, rest)
    elif rest.startswith("("):
        yield f"(it: {kind}) => {call(f'it{access}', rest)}"
    else:
        yield f"(it: {kind}){rest} => it{access};"
        if modifier != "readonly":
            yield f"(it: {kind}, value{rest}) => (it{access} = value);"


def call(callee, signature):
    """A function of this signature that hands its arguments on."""
    parameters, result = parts(signature, ":", 1)
    names = [re.match(r"\w+", parameter)[0] for parameter in parts(parameters[1:-1], ",")]
    return f"{parameters}: {result} => {callee}({', '.join(names)});"


def parts(text, mark, most=-1):
    """Splits at the marks that stand outside all brackets."""
    found, depth = [""], 0
    for letter in re.findall("=>|.", text):
        depth += (letter in "([{<") - (letter in ")]}>")
        if letter == mark and depth == 0 and len(found) - 1 != most:
            found.append("")
        else:
            found[-1] += letter
    return [part.strip() for part in found if part.strip()]
