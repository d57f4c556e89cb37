# The objects of LZ4 and libmpack go into the runtime's own archive, so that a machine needs neither to link a
# simulator. Of msgpack-c only a header is used. It writes, since libmpack gets some large negative numbers wrong; and
# libmpack reads, since msgpack-c can only build a tree.
function(devs_take_objects library)
  find_library(DEVS_${library}_ARCHIVE lib${library}.a REQUIRED)
  execute_process(COMMAND ${CMAKE_AR} x ${DEVS_${library}_ARCHIVE} ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
  target_sources(devs_base PRIVATE ${ARGN})
endfunction()

devs_take_objects(lz4 lz4.o lz4frame.o lz4hc.o xxhash.o)
devs_take_objects(mpack core.o conv.o)

foreach(package liblz4-dev libmpack-dev libmsgpack-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/devsc/licenses RENAME ${package} OPTIONAL)
endforeach()
