# gs_precompiled_header(NAME): builds cmake/pch/NAME.h once, for the libraries that say PCH NAME.
function(gs_precompiled_header name)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/pch_${name}.cpp CONTENT "")
  add_library(gs_pch_${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/pch_${name}.cpp)
  # Found through the include path, so that checkouts in different folders share a ccache.
  target_precompile_headers(gs_pch_${name} PRIVATE <pch/${name}.h>)
endfunction()

# gs_library(NAME [PCH name] [USES libraries...]): the sources below the folder NAME as gs_NAME.
function(gs_library name)
  cmake_parse_arguments(ARG "" "PCH" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/*.cpp)
  add_library(gs_${name} STATIC ${sources})
  target_link_libraries(gs_${name} PUBLIC ${ARG_USES})
  set_target_properties(gs_${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
  if(ARG_PCH)
    target_precompile_headers(gs_${name} REUSE_FROM gs_pch_${ARG_PCH})
  endif()
endfunction()

# gs_check_layers(TARGET): TARGET, and so all that links it, builds only if CheckLayers.cmake passes.
function(gs_check_layers target)
  set(root ${PROJECT_SOURCE_DIR})
  foreach(folder app core ui)
    list(APPEND patterns ${root}/${folder}/*.h ${root}/${folder}/*.cpp)
  endforeach()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_custom_command(OUTPUT layers.checked
                     COMMAND ${CMAKE_COMMAND} -DROOT=${root} -P ${root}/cmake/CheckLayers.cmake
                     COMMAND ${CMAKE_COMMAND} -E touch layers.checked
                     DEPENDS ${sources} ${root}/core/CMakeLists.txt ${root}/cmake/CheckLayers.cmake
                     COMMENT "Checking the folders' dependencies")
  add_custom_target(gs_layers DEPENDS layers.checked)
  add_dependencies(${target} gs_layers)
endfunction()

# gs_embeds(SOURCE FOLDER): SOURCE has an #embed of files in resources/FOLDER. ccache 4.7 does not
# see those change, so their digest goes on the command line.
function(gs_embeds source folder)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*.*)
  set(digest "")
  foreach(file IN LISTS files)
    file(SHA1 ${file} own)
    string(SHA1 digest ${digest}${own})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS EMBEDDED_DIGEST=${digest}
                              COMPILE_OPTIONS -Wno-c23-extensions)
endfunction()

# gs_source_digest(NAME): a digest of all that decides a kernel, as <gs/source_digest.inc>, for gs_NAME.
function(gs_source_digest name)
  set(root ${PROJECT_SOURCE_DIR})
  set(output ${PROJECT_BINARY_DIR}/generated/gs/source_digest.inc)
  set(patterns ${root}/core/*.h ${root}/core/*.cpp ${root}/core/*.td ${root}/resources/targets/*.toml)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  add_custom_command(OUTPUT ${output}
                     COMMAND ${CMAKE_COMMAND} "-DPATTERNS=${patterns}" -DOUTPUT=${output}
                             -P ${root}/cmake/SourceDigest.cmake
                     DEPENDS ${files} ${root}/cmake/SourceDigest.cmake
                     VERBATIM)
  add_custom_target(gs_source_digest DEPENDS ${output})
  add_dependencies(gs_${name} gs_source_digest)
endfunction()

# gs_dialect_tables(NAME FILE): the C++ that ODS makes of FILE, as <gs/*.inc>, for gs_NAME.
function(gs_dialect_tables name file)
  set(folder ${PROJECT_BINARY_DIR}/generated/gs)
  file(MAKE_DIRECTORY ${folder})
  foreach(pair dialect:dialect enums:enum attrs:attrdef types:typedef ops:op)
    string(REPLACE ":" ";" pair ${pair})
    list(GET pair 0 stem)
    list(GET pair 1 generator)
    add_custom_command(
      OUTPUT ${folder}/${stem}.h.inc ${folder}/${stem}.cpp.inc
      COMMAND mlir-tblgen -I${LLVM_INCLUDE_DIRS} ${file} -gen-${generator}-decls
              -o ${folder}/${stem}.h.inc
      COMMAND mlir-tblgen -I${LLVM_INCLUDE_DIRS} ${file} -gen-${generator}-defs
              -o ${folder}/${stem}.cpp.inc
      DEPENDS ${file})
    list(APPEND outputs ${folder}/${stem}.h.inc)
  endforeach()
  add_custom_target(gs_${name}_tables DEPENDS ${outputs})
  add_dependencies(gs_${name} gs_${name}_tables)
endfunction()
