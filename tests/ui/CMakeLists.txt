find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ui_test ${sources})
target_link_libraries(ui_test PRIVATE gs_ui gs_harness Qt6::Test)
target_precompile_headers(ui_test REUSE_FROM gs_ui)
set_target_properties(ui_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(ui_test gemmscope gemmscope-gui stand_ins)
add_test(NAME ui COMMAND ui_test)
