"""Counts the secrets and personal data that masking misses, and what it masks without need.

    python -m benchmarks.secrets [-v] [FOLDER ...]

Each line of benchmarks/leaks/*.txt is a form, under a heading such as [secret]. It is filled in
20 times. «…» marks what must go, {hex32} and its like are drawn at random, and ⏎ is a line break.
With a FOLDER of transcripts, it also counts the tool results there that lose anything.
"""

import json
import random
import re
import string
import uuid
from pathlib import Path

import click

from logwatch.classify.secrets import Redactor
from logwatch.rulebook.book import load_rulebook
from logwatch.transcripts.fields import mapping, text_of

SETS = Path(__file__).with_name("leaks")
DRAWS = 20
PIECE = 6  # a value has leaked if this many of its characters in a row are left
MIXED = string.ascii_letters + string.digits
ALPHABETS = {
    "num": string.digits,
    "hex": "0123456789abcdef",
    "abc": string.ascii_lowercase,
    "low": string.ascii_lowercase + string.digits,
    "cap": string.ascii_uppercase + string.digits,
    "mix": MIXED,
    "url": MIXED + "-_",
    "base": MIXED + "+/",
    "sign": MIXED + "!#$%&*+-?@^",
}
SLOT = re.compile(rf"\{{({'|'.join(ALPHABETS)}|uuid|card|iban)(\d*)(?::([^{{}}]*))?\}}")


def draw(slot, rng):
    """{card:4### ####} and {iban:DE?? ####} fill each # with a digit, and get a true checksum."""
    kind, length, layout = slot.groups()
    if kind in ALPHABETS:
        return "".join(rng.choices(ALPHABETS[kind], k=int(length)))
    if kind == "uuid":
        return str(uuid.UUID(int=rng.getrandbits(128), version=4))
    text = re.sub("#", lambda _: rng.choice(string.digits), layout)
    if kind == "card":
        digits = [int(each) for each in text[-2::-1] if each.isdigit()]
        total = sum(int(c) for place, d in enumerate(digits) for c in str(d * (2 - place % 2)))
        return f"{text[:-1]}{-total % 10}"
    code = (text[4:] + text[:2] + "00").replace(" ", "")
    return text.replace("??", f"{98 - int(''.join(str(int(c, 36)) for c in code)) % 97:02}")


def forms_in(path):
    for line in path.read_text().splitlines():
        if re.fullmatch(r"\[[a-z ]+\]", line):
            kind = line[1:-1]
        elif line and not line.startswith("# "):
            yield kind, line


def is_wrong(form, mask, rng):
    marked = SLOT.sub(lambda slot: draw(slot, rng), form).replace("⏎", "\n")
    text = re.sub("[«»]", "", marked)
    shown, rest = mask(text), re.sub("«[^»]*»", "", marked)
    if "«" not in marked:
        return shown != text
    pieces = [
        value[start : start + PIECE]
        for value in re.findall("«([^»]*)»", marked)
        for start in range(max(1, len(value) - PIECE + 1))
    ]
    return any(shown.count(piece) > rest.count(piece) for piece in pieces)


def score(path, redactor):
    """For each heading, its forms and in how many draws each went wrong."""

    def as_sent(text):
        return redactor.mask_personal(redactor.redact(text))

    results = {}
    for kind, form in forms_in(path):
        rng, mask = random.Random(form), redactor.redact if kind == "secret" else as_sent
        wrong = sum(is_wrong(form, mask, rng) for _ in range(DRAWS))
        results.setdefault(kind, []).append((form, wrong))
    return results


def results_in(folder):
    """The start of each distinct tool result, as long as the longest excerpt."""
    lines = (line for path in folder.rglob("*.jsonl") for line in path.read_bytes().splitlines())
    messages = (mapping(json.loads(line).get("message")) for line in lines if line.strip())
    return {text_of(m.get("content"))[:1000] for m in messages if m.get("role") == "toolResult"}


def masks_in(texts, mask):
    """For each text that gains a mask, the words around its first."""
    for text in sorted(texts):
        if (shown := mask(text)).count("[redacted]") > text.count("[redacted]"):
            place = shown.index("[redacted]")
            yield text[max(0, place - 40) : place + 60]


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("-v", "--verbose", is_flag=True, help="List each mistake, and a sample of masks.")
def main(folders=(), verbose=False):
    rules = load_rulebook().rules
    redactor = Redactor(rules.secrets, rules.personal)
    for path in sorted(SETS.glob("*.txt")):
        for kind, forms in score(path, redactor).items():
            wrong = [(form, draws) for form, draws in forms if draws]
            share = sum(draws for _, draws in wrong) / DRAWS / len(forms)
            verb = "masked" if kind == "harmless" else "leaked"
            print(f"{path.stem}, {kind}: {share:.1%} {verb}, in {len(wrong)} of {len(forms)} forms")
            for form, draws in wrong if verbose else ():
                print(f"    {draws:2}/{DRAWS} {form}")
    for folder in folders:
        texts = results_in(folder)
        for kind, mask in ("secret", redactor.redact), ("personal", redactor.mask_personal):
            found = list(masks_in(texts, mask))
            print(f"{folder.name}, {kind}: masks in {len(found)} of {len(texts)} results")
            for words in random.Random(1).sample(found, min(len(found), 50 * verbose)):
                print(f"    {words!r}")


if __name__ == "__main__":
    main()
