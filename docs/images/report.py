"""Redraw report.png. Needs playwright and the chromium command."""

import io
import shutil
from dataclasses import replace
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from corpus_tools import read_document
from summarizer.options import Length, Options
from summarizer.pipeline import rank
from summarizer.report import render_report

HERE = Path(__file__).resolve().parent

document = read_document(HERE.parent.parent / "examples" / "article.txt")
ranking = rank(replace(document, source="article.txt"), Options())
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1280, "height": 590})
    page.set_content(render_report(ranking, Length(words=120)))
    height = page.evaluate("document.querySelector('#summary').offsetHeight")
    page.set_viewport_size({"width": 1280, "height": height + 24})
    page.locator("#summary li a:visible", has_text="%").first.click()
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True)))
picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(
    HERE / "report.png", optimize=True
)
