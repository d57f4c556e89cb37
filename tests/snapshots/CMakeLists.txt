foreach(name resume survival stored)
  devs_script_test(snapshots.${name} test_${name}.py)
endforeach()
