"""What a student does on each page. Each step returns its wait, and fails if it was refused."""

import html
import json
import re

from core.predict.live import LIVE

from .audit import SHAPES
from .visitor import PageError

NEW_TOKENS = 12
SENTENCE = "Student {} took the night train to Delhi, and because the"


def expect(visitor, key, text):
    """A refused request is cheap, and would flatter every figure."""
    if text not in visitor.views.get(key, b"").decode():
        notices = [data[:300] for data in visitor.views.values() if b'\\"notice\\"' in data]
        raise PageError(f"The view {key} on /{visitor.link.path} does not say {text!r}. {notices}")


def _menus(visitor):
    """Each choice in the page's first row of controls, as the arguments of an edit."""
    for key, data in visitor.views.items():
        if key.startswith("controls-") and (markup := json.loads(data)["html"]):
            for name, body in re.findall(r'<select[^>]* name="(.*?)"(.*?)</select', markup, re.S):
                for value in re.findall(r'value="(.*?)"', body):
                    yield key.removeprefix("controls-"), name, html.unescape(value)
            return


def _links(visitor):
    pages = (
        json.dumps(json.loads(data)) for key, data in visitor.views.items() if key != "runtime"
    )
    pattern = rf'href=\\"(\./{visitor.link.path}\?.*?)\\"'
    return sorted({html.unescape(link) for page in pages for link in re.findall(pattern, page)})


async def choose(visitor, chance):
    """Change a menu. On a page with none, follow one of its links to itself, if it has any."""
    if menus := list(_menus(visitor)):
        return await visitor.edit(*chance.choice(menus))
    return await visitor.follow(chance.choice(_links(visitor) or [f"{visitor.link.path}?"]))


async def choose_a_policy(visitor, chance):
    policies = re.findall(r'value=\\"(\w+)\\"', visitor.views["controls-main"].decode())[:8]
    wait = await visitor.edit("main", "policy", chance.choice(policies))
    expect(visitor, "promises", " runs")
    return wait


async def search_again(visitor, chance):
    wait = await visitor.act("promises", "again")
    expect(visitor, "promises", "the same as the recording")
    return wait


async def type_for_vectors(visitor, chance):
    visitor.views.pop("vectors", None)
    wait = await visitor.edit("main", "own-example", SENTENCE.format(chance.randrange(1000)))
    expect(visitor, "vectors", LIVE.origin)
    return wait


async def generate(visitor, chance):
    """From the typed prompt to the last token, with one press."""
    typed = await visitor.edit("explore", "own-prompt", SENTENCE.format(chance.randrange(1000)))
    expect(visitor, "written", LIVE.origin)
    written = await visitor.act("written", "finish")
    expect(visitor, "written", f"Stopped after {NEW_TOKENS} tokens")
    return typed + written


def dense(megabytes, shape="Chat, one list"):
    build = SHAPES[shape]
    return build(int(megabytes * 100 * 10**6 / len(build(100))))


async def paste(text, visitor, chance):
    wait = await visitor.submit("audit-paste-0", text, "FormSubmitter:audit-paste-Audit it")
    expect(visitor, "summary", "tool call")
    return wait


async def upload(files, visitor, chance):
    wait = await visitor.upload("audit-upload-0", files.pop())
    expect(visitor, "summary", "tool call")
    return wait
