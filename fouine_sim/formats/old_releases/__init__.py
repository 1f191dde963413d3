"""What is needed only to open the files of earlier releases."""
