"""The pages as a real browser lays them out."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

CHROMIUM = shutil.which("chromium")
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
]
# The pages allow no script, so one outside looks into a frame of each width.
INSPECTOR = """<script>onload = () => {
  document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
    const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
    const box = element => element.getBoundingClientRect();
    const outside = (a, b) => a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1
      || a.bottom > b.bottom + 1;
    return {
      kind: frame.name,
      width: +frame.width,
      scrolls: page.documentElement.scrollWidth > frame.width,
      table_scrolls: all(".numbers").some(table => table.scrollWidth > table.clientWidth + 1),
      verdict_top: box(all(".verdict h2")[0]).top,
      narrowest_figure: Math.min(...all("svg").map(svg => box(svg).width)),
      smallest_text: Math.min(...all("svg text").map(text =>
        parseFloat(text.style.fontSize) * text.closest("svg").getScreenCTM().a)),
      cut_text: all("svg text").filter(text => outside(box(text), box(text.closest("svg"))))
        .map(text => text.textContent),
      loaded: frame.contentWindow.performance.getEntriesByType("resource").length,
    };
  }));
}</script>"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


def browse(folder, page, action):
    (folder / "page.html").write_text(page, encoding="utf-8")
    address = (folder / "page.html").as_uri()
    command = [CHROMIUM, *FLAGS, f"--user-data-dir={folder / 'profile'}", action, address]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


def test_pages_fit_a_phone_and_a_desktop(pages, tmp_path):
    frames = "".join(
        f'<iframe name={kind} width={width} height=9000 srcdoc="{html.escape(page)}"></iframe>'
        for kind, page in pages.items()
        for width in (360, 1200)
    )
    shown = browse(tmp_path, f'<meta charset="utf-8">{INSPECTOR}{frames}', "--dump-dom")
    views = json.loads(html.unescape(re.search("<body>(.*)</body>", shown, re.DOTALL)[1]))
    assert len(views) == 2 * len(pages)
    for view in views:
        assert not view["scrolls"], view
        assert not view["table_scrolls"] or (view["kind"], view["width"]) == ("sweep", 360), view
        assert view["verdict_top"] < 300, view
        assert view["narrowest_figure"] >= 320, view
        assert view["smallest_text"] >= 9, view
        assert (view["cut_text"], view["loaded"]) == ([], 0), view


def test_a_comparison_prints_on_a_few_sheets(pages, tmp_path):
    browse(tmp_path, pages["comparison"], f"--print-to-pdf={tmp_path / 'page.pdf'}")
    assert 2 <= len(re.findall(rb"/Type /Page\b", (tmp_path / "page.pdf").read_bytes())) <= 4
