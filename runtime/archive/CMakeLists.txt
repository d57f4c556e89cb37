# The objects of LZ4 go into the runtime's own archive, so that a machine need not have it to link a simulator. They are
# a fifth of the size of Zstandard's. Of msgpack-c only headers are used.
find_library(DEVS_LZ4_ARCHIVE liblz4.a REQUIRED)
set(objects lz4.o lz4frame.o lz4hc.o xxhash.o)
execute_process(COMMAND ${CMAKE_AR} x ${DEVS_LZ4_ARCHIVE} ${objects}
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
list(TRANSFORM objects PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
target_sources(devs_base PRIVATE ${objects})
