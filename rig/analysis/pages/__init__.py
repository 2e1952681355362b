"""Reports as people read them: tables, offline pages and CSV."""
