foreach(name defaults experiments files process)
  devs_script_test(simulator.${name} test_${name}.py)
endforeach()
