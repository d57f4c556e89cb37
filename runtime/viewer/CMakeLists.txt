# The page that `--trace run.html` writes.
devs_page(viewer_page)
