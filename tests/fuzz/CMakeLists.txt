# The text passes and log parsers under libFuzzer and the sanitizers; see docs/inputs.md.
set(import ${PROJECT_SOURCE_DIR}/core/import)
file(GLOB parsers CONFIGURE_DEPENDS ${import}/text/*.cpp ${import}/logs/*.cpp)
add_executable(input_fuzzer EXCLUDE_FROM_ALL input_fuzzer.cpp ${parsers} ${import}/workload.cpp
                                             ${import}/triton_reader.cpp)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(input_fuzzer PRIVATE ${sanitizers} -O1 -gline-tables-only)
target_compile_definitions(input_fuzzer PRIVATE _GLIBCXX_ASSERTIONS)
target_link_options(input_fuzzer PRIVATE ${sanitizers})
target_link_libraries(input_fuzzer PRIVATE gs_import)
set_target_properties(input_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
