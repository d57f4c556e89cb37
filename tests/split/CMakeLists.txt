devs_script_test(split.same_bytes test_same_bytes.py)
devs_script_test(split.parts test_parts.py)
