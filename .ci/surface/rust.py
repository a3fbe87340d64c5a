"""The crates' public API, as Rust that uses each item as a released program may have.

It is written from rustdoc's JSON, which is unstable, but checking it takes only a stable compiler.
"""

import json
import os
import re
import subprocess
from pathlib import Path

CRATES = ["navcircle", "navcircle_draw", "navcircle_formats", "bevy_navcircle"]
# Traits that are the compiler's own, and those that come with Bevy's `Reflect`.
INTERNAL = {"StructuralPartialEq", "Freeze", "UnsafeUnpin", "TrivialClone", "Struct", "TupleStruct", "Enum"}
# Crates whose items are named from their root, and the crate to name them through.
ROOTS = {"glam": "bevy_math", "serde_core": "serde"}
ROOTS |= {crate: crate for crate in [*CRATES, "bevy_app", "bevy_asset", "bevy_color", "bevy_reflect", "mint"]}


def check(record):
    # With the flags that the lints use, the dependencies are warm.
    subprocess.run("cargo check --quiet --workspace --all-targets --all-features".split(), check=True)


def renew(record):
    unstable = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": "-Zunstable-options --output-format=json"}
    packages = [f"--package={crate.replace('navcircle_', 'navcircle-')}" for crate in CRATES]
    command = ["cargo", "doc", "--quiet", "--all-features", "--no-deps", "--target-dir=target/released"]
    subprocess.run(command + packages, check=True, env=os.environ | unstable)
    for crate in CRATES:
        write(Path(f"target/released/doc/{crate}.json"), record)


def write(docs, record):
    lines = ["// Written by `.ci/released --renew`.", *Surface(json.loads(docs.read_text())).uses()]
    (record / "src" / f"{docs.stem}.rs").write_text("\n".join(lines) + "\n")


def only(variant):
    """The name and content of one of rustdoc's enums."""
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))


class Surface:
    def __init__(self, docs):
        self.docs = docs
        self.paths = {}
        self.aliases = []
        # What `Self` stands for.
        self.this = None
        root = self.item(docs["root"])
        self.find(root, root["name"])

    def item(self, number):
        return self.docs["index"].get(str(number))

    def find(self, module, path):
        """Notes the first public path of each item, and its others."""
        children = [self.item(number) for number in module["inner"]["module"]["items"]]
        for child in sorted(children, key=lambda child: "module" in child["inner"]):
            kind, inner = only(child["inner"])
            number, name = (inner["id"], inner["name"]) if kind == "use" else (child["id"], child["name"])
            if kind == "module":
                self.find(child, f"{path}::{name}")
            elif number in self.paths or not self.item(number):
                self.aliases.append(f"{path}::{name}")
            else:
                self.paths[number] = f"{path}::{name}"

    def uses(self):
        yield from (f"use ::{path} as _;" for path in self.aliases)
        for number, path in sorted(self.paths.items(), key=lambda entry: entry[1]):
            yield from (f"const _: () = {{ {use} }};" for use in self.uses_of(self.item(number), f"::{path}"))

    def uses_of(self, item, path):
        kind, inner = only(item["inner"])
        if kind == "function":
            yield self.call(path, inner, [])
        elif kind in ("constant", "assoc_const"):
            yield f"const _: {self.type(inner['type'])} = {path};"
        elif kind in ("struct", "enum"):
            arguments = ", ".join("'static" for _ in inner["generics"]["params"])
            self.this = f"{path}<{arguments}>" if arguments else path
            yield from self.matches(item, path)
            yield from self.implementations(inner["impls"], path)
        else:
            raise NotImplementedError(f"{path} is a {kind}")

    def matches(self, item, path):
        """A pattern has no `..`, and a match no `_`, wherever a user's needs none."""
        kind, inner = only(item["inner"])
        variants = [self.item(number) for number in inner.get("variants", [])]
        cases = [(f"{path}::{it['name']}", it) for it in variants] if kind == "enum" else [(path, item)]
        arms = []
        for name, case in cases:
            form, content = only(only(case["inner"])[1]["kind"])
            numbers = content["fields"] if isinstance(content, dict) else content or []
            fields = [self.item(number) for number in numbers if number is not None]
            is_open = "non_exhaustive" in case["attrs"] or None in numbers
            is_open |= isinstance(content, dict) and content["has_stripped_fields"]
            bindings = [f"{field['name']}: _{field['name']}" for field in fields] + [".."] * is_open
            types = (f"let _: &{self.type(it['inner']['struct_field'])} = _{it['name']};" for it in fields)
            arms.append(f"{name} {{ {', '.join(bindings)} }} => {{ {' '.join(types)} }}")
        if kind == "enum" and "non_exhaustive" in item["attrs"]:
            arms.append("_ => {}")
        yield f"fn f(it: &{self.this}) {{ match it {{ {' '.join(arms)} }} }}"

    def implementations(self, numbers, path):
        traits = []
        for block in (self.item(number)["inner"]["impl"] for number in numbers):
            trait, parameters = block["trait"], block["generics"]["params"]
            if not trait:
                for member in map(self.item, block["items"]):
                    kind, inner = only(member["inner"])
                    name = f"{path}::{member['name']}"
                    if kind == "function":
                        self.this, this = self.type(block["for"]), self.this
                        yield self.call(name, inner, parameters)
                        self.this = this
                    else:
                        yield from self.uses_of(member, name)
            elif not (block["blanket_impl"] or block["is_negative"] or trait["path"].split("::")[-1] in INTERNAL):
                bound = re.sub(r"&(?!')", "&'static ", self.path(trait, self.associated(block)))
                subject = re.sub(r"&(?!')", "&'static ", self.type(block["for"]))
                if not parameters and subject == self.this:
                    traits.append(bound)
                elif not block["is_synthetic"]:
                    generics, names = self.generics(parameters), self.type_names(parameters)
                    needs = f"fn needs{generics}() where {subject}: {bound} {{}}"
                    yield f"{needs} fn f{generics}() {self.where(block)}{{ needs::<{names}>() }}"
        if traits:
            yield f"fn f() where {self.this}: {' + '.join(sorted(traits))} {{}}"

    def associated(self, block):
        members = ((it["name"], it["inner"].get("assoc_type")) for it in map(self.item, block["items"]) if it)
        is_std = self.path(block["trait"]).startswith("::std")
        return [f"{name} = {self.type(it['type'])}" for name, it in members if it and is_std]

    def call(self, path, function, outer):
        """A function of this signature that hands its arguments on."""
        inputs, output = function["sig"]["inputs"], function["sig"]["output"]
        declared = [f"a{index}: {self.type(kind)}" for index, (_, kind) in enumerate(inputs)]
        result = f" -> {self.type(output)}" if output else ""
        parameters = outer + function["generics"]["params"]
        if inputs and inputs[0][0] == "self" and "borrowed_ref" in inputs[0][1] and "'" not in declared[0]:
            # Elided lifetimes are the receiver's.
            declared[0] = declared[0].replace("&", "&'s ", 1)
            result = result.replace("&'", "\0").replace("&", "&'s ").replace("\0", "&'").replace("'_", "'s")
            parameters = [{"name": "'s", "kind": {"lifetime": {}}}] + parameters
        head = f"{'const ' * function['header']['is_const']}fn f{self.generics(parameters)}"
        arguments = ", ".join(f"a{index}" for index in range(len(inputs)))
        return f"{head}({', '.join(declared)}){result} {self.where(function)}{{ {path}({arguments}) }}"

    def generics(self, parameters):
        def declared(name, kind, inner):
            if kind == "const":
                return f"const {name}: {self.type(inner['type'])}"
            return f"{name}: {self.bounds(inner['bounds'])}" if inner.get("bounds") else name

        named = [(it["name"], *only(it["kind"])) for it in parameters]
        listed = [declared(*it) for it in named if not it[2].get("is_synthetic")]
        return f"<{', '.join(listed)}>" if listed else ""

    def type_names(self, parameters):
        return ", ".join(it["name"] for it in parameters if "lifetime" not in it["kind"])

    def where(self, item):
        bounds = [it["bound_predicate"] for it in item["generics"]["where_predicates"]]
        listed = ", ".join(f"{self.type(it['type'])}: {self.bounds(it['bounds'])}" for it in bounds)
        return f"where {listed} " if listed else ""

    def bounds(self, bounds):
        def bound(kind, inner):
            if kind == "trait_bound":
                return "?" * (inner["modifier"] == "maybe") + self.path(inner["trait"])
            return inner if kind == "outlives" else f"use<{', '.join(only(it)[1] for it in inner)}>"

        return " + ".join(bound(*only(it)) for it in bounds)

    def type(self, node):
        match only(node):
            case "generic", "Self":
                return self.this
            case "generic" | "primitive" | "lifetime", name:
                return name
            case "type", inner:
                return self.type(inner)
            case "resolved_path", path:
                return self.path(path)
            case "borrowed_ref", {"lifetime": lifetime, "is_mutable": is_mutable, "type": inner}:
                return f"&{f'{lifetime} ' if lifetime else ''}{'mut ' * is_mutable}{self.type(inner)}"
            case "slice", inner:
                return f"[{self.type(inner)}]"
            case "array", {"type": inner, "len": length}:
                return f"[{self.type(inner)}; {length}]"
            case "tuple", members:
                return f"({''.join(f'{self.type(member)}, ' for member in members).rstrip()})"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", {"traits": traits}:
                return f"(dyn {' + '.join(self.path(it['trait']) for it in traits)})"
        raise NotImplementedError(node)

    def path(self, path, more=()):
        name = self.paths.get(path["id"]) or self.foreign(*self.docs["paths"][str(path["id"])]["path"])
        form, inner = only(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if form == "parenthesized":
            result = f" -> {self.type(inner['output'])}" if inner["output"] else ""
            return f"::{name}({', '.join(map(self.type, inner['inputs']))}){result}"
        arguments = [*map(self.type, inner["args"]), *map(self.constraint, inner["constraints"]), *more]
        return f"::{name}<{', '.join(arguments)}>" if arguments else f"::{name}"

    def constraint(self, constraint):
        kind, inner = only(constraint["binding"])
        return constraint["name"] + (f" = {self.type(inner)}" if kind == "equality" else f": {self.bounds(inner)}")

    def foreign(self, crate, *path):
        """Rustdoc says where an item is defined, which is often a private module."""
        if crate in ROOTS:
            return f"{ROOTS[crate]}::{path[-1]}"
        return f"{'std' if crate in ('core', 'alloc') else crate}::{path[0]}::{path[-1]}"
