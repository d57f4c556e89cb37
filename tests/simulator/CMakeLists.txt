foreach(name dates defaults distributions draw_rows experiments figures files networks points process process_reports
        survival variants)
  devs_script_test(simulator.${name} test_${name}.py)
endforeach()
