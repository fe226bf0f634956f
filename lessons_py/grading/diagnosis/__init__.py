"""What follows a failed verdict: shapes beside the lines, the mistake's name, and the line to look at."""
