"""Edge tables, message logs and adjacency matrices: text, workbooks and frames."""
