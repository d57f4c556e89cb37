foreach(name defaults distributions experiments files process survival variants)
  devs_script_test(simulator.${name} test_${name}.py)
endforeach()
