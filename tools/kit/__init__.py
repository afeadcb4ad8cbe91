"""The teaching kit: its command, the student edition and the PDF."""
