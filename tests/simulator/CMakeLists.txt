foreach(name dates defaults distributions experiments figures files networks points process process_reports survival variants)
  devs_script_test(simulator.${name} test_${name}.py)
endforeach()
