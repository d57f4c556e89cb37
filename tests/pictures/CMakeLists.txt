devs_script_test(pictures.graph test_graph.py)
devs_script_test(pictures.strict_vcd test_strict_vcd.py)
devs_script_test(pictures.vcd test_vcd.py)
devs_script_test(pictures.viewer test_viewer.py)
