find_package(CLI11 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(gemmscope ${cli_sources})
target_link_libraries(gemmscope PRIVATE gs_driver)
target_precompile_headers(gemmscope REUSE_FROM gs_pch_standard)
set_source_files_properties(cli/main.cpp PROPERTIES
                            COMPILE_DEFINITIONS GEMMSCOPE_VERSION="${PROJECT_VERSION}")

# One file that needs only the C library, so that it can be copied to any GPU machine.
file(GLOB run_sources CONFIGURE_DEPENDS run/*.cpp)
add_executable(gemmscope-run ${run_sources})
target_link_libraries(gemmscope-run PRIVATE gs_runtime)
target_link_options(gemmscope-run PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
target_precompile_headers(gemmscope-run REUSE_FROM gs_pch_standard)
set_source_files_properties(run/main.cpp PROPERTIES
                            COMPILE_DEFINITIONS GEMMSCOPE_VERSION="${PROJECT_VERSION}")
add_dependencies(gemmscope gemmscope-run)
add_executable(gemmscope-opt opt/main.cpp)
target_link_libraries(gemmscope-opt PRIVATE gs_transforms)
target_precompile_headers(gemmscope-opt REUSE_FROM gs_pch_mlir)
