gs_precompiled_header(standard)
gs_precompiled_header(mlir)

# A folder includes only what it USES, directly or not, and that comes above it.
gs_library(support PCH standard USES fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
gs_check_layers(gs_support)

gs_library(layout PCH standard USES gs_support)

gs_library(target PCH standard USES gs_layout)
gs_embeds(target/embedded_tables.cpp targets)

gs_library(plan PCH standard USES gs_target)

gs_library(runtime PCH standard USES gs_support)

gs_library(import PCH mlir USES gs_plan MLIR LLVM)

gs_library(dialect PCH mlir USES gs_import)
gs_dialect_tables(dialect ${CMAKE_CURRENT_SOURCE_DIR}/dialect/gs.td)

gs_library(backend PCH mlir USES gs_plan MLIR LLVM lldELF lldCommon)

gs_library(transforms PCH mlir USES gs_dialect gs_import gs_backend gs_runtime)

gs_library(sim PCH standard USES gs_target LLVM)

gs_library(reference PCH mlir USES gs_import)

gs_library(driver USES gs_transforms gs_sim gs_reference SQLite::SQLite3)
if(GEMMSCOPE_THREAD_SANITIZER)
  target_compile_options(gs_driver PRIVATE -fsanitize=thread -gline-tables-only -O1)
  target_link_options(gs_driver INTERFACE -fsanitize=thread)
  target_precompile_headers(gs_driver PRIVATE <pch/mlir.h>)
else()
  target_precompile_headers(gs_driver REUSE_FROM gs_pch_mlir)
endif()
set_source_files_properties(driver/tuning_store.cpp PROPERTIES
                            COMPILE_DEFINITIONS GEMMSCOPE_VERSION="${PROJECT_VERSION}")
gs_source_digest(driver)
gs_embeds(driver/export_templates.cpp export)
