"""The small integer networks behind `expert` and `search`. See docs/expert.md."""
