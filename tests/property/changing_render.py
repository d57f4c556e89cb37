"""Writes a network of changing_network.py in the language."""
import re

import render
from changing_network import KEY_COUNT, KEYS, Level, Link, Part, Receiver
from network import Atomic

PRELUDE = "struct Spot { x: int; y: int; }\n" + "".join(f"""
const KEYS_{kind} = [{", ".join(key[0] for key in keys)}];
fn key_{kind}(n: int) -> {kind} {{ return KEYS_{kind}[n % {KEY_COUNT}]; }}
fn number_{kind}(key: {kind}) -> int {{
  return {"".join(f"key == {key[0]} ? {n} : " for n, key in enumerate(keys))}0;
}}
""" for kind, keys in KEYS.items())


def arguments(part: Part, salt: str) -> str:
    return f"({salt})" if isinstance(part.model, Atomic) else f"({salt}, bad)"


def coupling(link: Link) -> str:
    keyed = {name: part for name, part in [("k", link.sender), ("j", link.family)] if part and part.key}

    def number(text: str) -> str:
        return re.sub(r"\b[jk]\b", lambda name: f"number_{keyed[name[0]].key}({name[0]})" if name[0] in keyed
                      else name[0], text)

    def key(family: Part, index: str) -> str:
        return index if keyed.get(index) is family else f"key_{family.key}({number(index)})"

    def receiver(end: Receiver) -> str:
        part, value = end.part, f"({number(end.value)})" if end.value else ""
        if not part:
            return end.port + value
        name = part.name + (f"[{key(part, end.index)}]" if part.key else
                            f"[({number(end.index)}) % 2]" if part.is_array else "")
        if end.port == "new":
            return f"new {name}{arguments(part, end.value)}"
        return f"delete {name}" if end.port == "delete" else f"{name}.{end.port}{value}"

    sender = link.sender
    text = ""
    if sender:
        text = sender.name + ("[k]." if sender.key else f"[{link.element}]." if sender.is_array else ".")
    text += f"{link.source}(v) -> {', '.join(map(receiver, link.receivers))}"
    if link.loop in ("range", "keys"):
        text += f" for j in {link.family.name if link.family else '0..<2'}"
    if link.delay:
        text += " after " + (f"{link.delay} == 3 ? inf : ({link.delay}) * 1s" if "v" in link.delay else link.delay)
    conditions = [link.condition] if link.condition else []
    if link.guard:
        family, index, is_there = link.guard
        conditions.append(f"{'' if is_there else '!'}{family.name}.contains({key(family, index)})")
    text += f" when {' && '.join(conditions)};" if conditions else ";"
    if link.family and link.loop == "block":
        text = f"for j in {link.family.name} {{ {text} }}"
    return f"for k in {sender.name} {{ {text} }}" if sender and sender.key else text


def reading(family: Part, key: str) -> str:
    """What the observers read of a member."""
    member = f"{family.name}[{key}]"
    if isinstance(family.model, Atomic):
        return f"{member}.h"
    return " + ".join([f"{member}.n0.h", *(f"len({member}.{inner.name})" for inner in family.model.families())])


def coupled(level: Level) -> str:
    lines = []
    for n, part in enumerate(level.parts):
        if part.key:
            lines.append(f"component {part.name}[{part.key}]: {part.model.name};")
            lines += [f"new {part.name}[{KEYS[part.key][key][0]}]{arguments(part, f'salt + {key}')};"
                      for key in part.first]
            lines.append(f"watch of_{part.name} = sum([{reading(part, 'j')} for j in {part.name}]) + n0.h;")
            lines.append(f"for k in {part.name} {{ invariant {reading(part, 'k')} + number_{part.key}(k) != bad; }}")
        elif part.is_array:
            lines.append(f"component {part.name}[i in 0..<2] = {part.model.name}{arguments(part, f'salt + {n} + i')};")
        else:
            lines.append(f"component {part.name} = {part.model.name}{arguments(part, f'salt + {n}')};")
    lines += map(coupling, level.links)
    lines += [f"select {', '.join(part.name for part in level.select)};"] if level.select else []
    body = "".join(f"  {line}\n" for line in lines)
    head = f"{'classic ' if level.classic else ''}coupled {level.name}(salt: int = 0, bad: int = -1)"
    return f"{head} {{\n{render.PORTS}\n{body}}}\n"


def program(top: Level) -> str:
    """Every model that `top` uses, and itself last."""
    texts: dict[str, str] = {}

    def add(model: Atomic | Level) -> None:
        if isinstance(model, Atomic):
            texts[model.name] = render.atomic(model).replace("  ta = ", "  watch level = h;\n  ta = ")
            return
        for part in model.parts:
            if part.model is not model:
                add(part.model)
        texts[model.name] = coupled(model)

    add(top)
    return "\n".join([PRELUDE, *texts.values()])
