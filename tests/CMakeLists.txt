find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

gs_precompiled_header(tests)
target_link_libraries(gs_pch_tests PRIVATE GTest::gmock GTest::gtest rapidcheck)

gs_library(harness PCH tests USES gs_support GTest::gmock GTest::gtest rapidcheck)
target_include_directories(gs_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(harness/paths.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS GEMMSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# gs_test(NAME libraries...): the sources in the folder NAME as one program, NAME_test.
function(gs_test name)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/*.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE gs_harness GTest::gtest_main ${ARGN})
  target_precompile_headers(${name}_test REUSE_FROM gs_pch_tests)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

gs_test(support gs_support LLVM)

gs_test(layout gs_layout)

gs_test(target gs_target)

gs_test(plan gs_plan)

gs_test(runtime gs_runtime)
add_subdirectory(runtime/stand_in)
add_dependencies(runtime_test stand_ins)

gs_test(import gs_driver)

gs_test(sim gs_sim)

gs_test(reference gs_reference)

gs_test(driver gs_driver)

gs_test(kernels gs_driver)

gs_test(cli gs_support)
add_dependencies(cli_test gemmscope gemmscope-gui gemmscope-opt)

gs_test(tuning gs_driver)
add_dependencies(tuning_test gemmscope stand_ins)

gs_test(export gs_runtime)
add_dependencies(export_test gemmscope stand_ins)

add_subdirectory(ui)
add_subdirectory(package)

find_program(LIT lit REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
add_test(NAME lit COMMAND ${LIT} -sv -Dbuild=${PROJECT_BINARY_DIR} -Dllvm=${LLVM_TOOLS_BINARY_DIR}
                          ${CMAKE_CURRENT_SOURCE_DIR}/lit)

# The build checks the real tree; this shows that the check catches a bad one.
set(tree ${CMAKE_CURRENT_BINARY_DIR}/bad_tree)
configure_file(${PROJECT_SOURCE_DIR}/core/CMakeLists.txt ${tree}/core/CMakeLists.txt COPYONLY)
file(CONFIGURE OUTPUT ${tree}/core/plan/up.h CONTENT "#include \"driver/run.h\"\n")
file(CONFIGURE OUTPUT ${tree}/core/sim/across.h CONTENT "#include \"plan/plan.h\"\n")
file(CONFIGURE OUTPUT ${tree}/ui/models/up.h CONTENT "#include \"panels/panel.h\"\n")
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${tree}
                             -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake)
set_tests_properties(layers PROPERTIES PASS_REGULAR_EXPRESSION
                     "driver/run.h.*plan/plan.h.*panels/panel.h")

add_subdirectory(bench)
add_subdirectory(fuzz)
