"""From findings to what people read: terminal text, data files, charts and the report page."""
