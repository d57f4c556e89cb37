foreach(name dates defaults distributions experiments files process process_reports survival variants)
  devs_script_test(simulator.${name} test_${name}.py)
endforeach()
