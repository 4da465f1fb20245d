find_package(CLI11 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(gemmscope ${cli_sources})
target_link_libraries(gemmscope PRIVATE gs_driver)
target_precompile_headers(gemmscope REUSE_FROM gs_pch_standard)
set_source_files_properties(cli/main.cpp PROPERTIES
                            COMPILE_DEFINITIONS GEMMSCOPE_VERSION="${PROJECT_VERSION}")
