"""What several commands do with deals: trying choices, statistics, duplicate play, learning."""
