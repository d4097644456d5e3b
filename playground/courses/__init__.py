"""A lecturer's own course: opening its folder, checking it, packing it for a site, and grading its homework."""
