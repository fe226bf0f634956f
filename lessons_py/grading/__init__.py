"""The one grader, behind the Check button, `addnorm check` and `addnorm grade`."""
