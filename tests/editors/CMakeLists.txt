devs_script_test(editors test_editors.py)
