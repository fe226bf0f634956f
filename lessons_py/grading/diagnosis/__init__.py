"""What follows a failed verdict: shapes beside the lines, the kind of mistake, and the line to look at."""
