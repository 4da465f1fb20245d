# Stand-ins for the vendors' libraries. They exist only for tests and are never installed.
function(gs_stand_in name)
  add_library(stand_in_${name} MODULE ${ARGN})
  target_link_libraries(stand_in_${name} PRIVATE stand_in_device)
  set_target_properties(stand_in_${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY
                                                              ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(stand_ins stand_in_${name})
endfunction()

# Python and exported programs load them, and have no sanitizer's runtime.
add_compile_options(-fno-sanitize=all)
add_link_options(-fno-sanitize=all)

add_custom_target(stand_ins)
add_dependencies(stand_ins gemmscope-run)
add_library(stand_in_device SHARED device.cpp)
gs_stand_in(cuda cuda.cpp)
gs_stand_in(rocm5 hip.cpp)
gs_stand_in(rocm6 hip.cpp)
target_compile_definitions(stand_in_rocm6 PRIVATE ROCM_6)
gs_stand_in(blas blas.cpp)
