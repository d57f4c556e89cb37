foreach(name dates defaults distributions experiments figures files points process process_reports survival variants)
  devs_script_test(simulator.${name} test_${name}.py)
endforeach()
devs_script_test(simulator.draw_rows test_draw_rows.py)
