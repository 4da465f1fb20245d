find_package(benchmark REQUIRED)

# The simulator's yardstick is gcc's code, whichever compiler builds the rest.
find_program(GCC gcc REQUIRED)
add_custom_command(OUTPUT triple_loop.o DEPENDS triple_loop.c
                   COMMAND ${GCC} -O2 -c ${CMAKE_CURRENT_SOURCE_DIR}/triple_loop.c -o triple_loop.o)

add_executable(simulator_bench simulator.cpp triple_loop.o)
target_link_libraries(simulator_bench PRIVATE gs_sim gs_harness benchmark::benchmark)
set_target_properties(simulator_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(simulator_bench gemmscope)

find_package(Qt6 REQUIRED COMPONENTS Widgets)
add_executable(window_bench window.cpp)
target_link_libraries(window_bench PRIVATE gs_ui)
target_precompile_headers(window_bench REUSE_FROM gs_ui)
set_target_properties(window_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(bench_defaults defaults.cpp)
target_link_libraries(bench_defaults PRIVATE gs_driver)
target_precompile_headers(bench_defaults REUSE_FROM gs_pch_standard)
set_target_properties(bench_defaults PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(compile_bench compile.cpp)
target_link_libraries(compile_bench PRIVATE gs_driver)
target_precompile_headers(compile_bench REUSE_FROM gs_pch_standard)
set_target_properties(compile_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
