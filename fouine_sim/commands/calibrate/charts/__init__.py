"""A file for each chart, named as its picture is, with its title, labels and marks."""
