"""The screens of the lesson on bidding."""

from pathlib import Path

CSS = Path(__file__).with_name("bidding.css").read_text(encoding="utf-8")
