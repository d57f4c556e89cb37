foreach(name dates defaults distributions experiments figures files points process process_reports survival variants)
  devs_script_test(simulator.${name} test_${name}.py)
endforeach()
