"""The small integer networks behind `expert` and `search`. See docs/built-ins.md."""
