devs_script_test(docs.examples test_docs.py)
