# Three components: `programs`, `development` (for find_package) and `runner` (its tarball).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Debian keeps libMLIR off the loader's path.
set_target_properties(gemmscope gemmscope-gui gemmscope-opt PROPERTIES
                      INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS gemmscope gemmscope-gui gemmscope-opt gemmscope-run COMPONENT programs)
install(TARGETS gemmscope-run DESTINATION . COMPONENT runner EXCLUDE_FROM_ALL)

# gs_install_generated(KIND FILE FOLDER): installs what `gemmscope generate KIND` prints.
function(gs_install_generated kind file folder)
  set(path ${PROJECT_BINARY_DIR}/generated/${kind}/${file})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/${kind})
  add_custom_command(OUTPUT ${path} COMMAND gemmscope generate ${kind} -o ${path} DEPENDS gemmscope)
  add_custom_target(gs_generate_${kind} ALL DEPENDS ${path})
  install(FILES ${path} DESTINATION ${folder} COMPONENT programs)
endfunction()
gs_install_generated(man gemmscope.1 ${CMAKE_INSTALL_MANDIR}/man1)
gs_install_generated(bash gemmscope ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

install(FILES resources/desktop/gemmscope.desktop
        DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT programs)
install(FILES resources/desktop/gemmscope.xml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT programs)
install(FILES resources/icons/gemmscope.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT programs)

install(FILES resources/copyright TYPE DOC COMPONENT programs)
install(FILES resources/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libgemmscope-dev
        COMPONENT development)
install(FILES resources/copyright DESTINATION . COMPONENT runner EXCLUDE_FROM_ALL)

# Laid out as in the checkout, so that the manual's links and commands work from there.
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT programs OPTIONAL)
install(DIRECTORY docs TYPE DOC COMPONENT programs)
install(DIRECTORY resources/examples resources/slurm DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources
        COMPONENT programs)

get_directory_property(targets DIRECTORY core BUILDSYSTEM_TARGETS)
foreach(target IN LISTS targets)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL STATIC_LIBRARY)
    install(TARGETS ${target} EXPORT gemmscope
            ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/gemmscope COMPONENT development
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gemmscope)
  endif()
endforeach()
set_target_properties(gs_driver PROPERTIES EXPORT_NAME gemmscope)
target_compile_features(gs_driver INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
install(DIRECTORY core/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gemmscope COMPONENT development
        FILES_MATCHING PATTERN *.h)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gemmscope)
configure_package_config_file(cmake/gemmscopeConfig.cmake.in gemmscopeConfig.cmake
                              INSTALL_DESTINATION ${config_folder})
write_basic_package_version_file(gemmscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT gemmscope NAMESPACE gemmscope:: FILE gemmscopeTargets.cmake
        DESTINATION ${config_folder} COMPONENT development)
install(FILES ${PROJECT_BINARY_DIR}/gemmscopeConfig.cmake
              ${PROJECT_BINARY_DIR}/gemmscopeConfigVersion.cmake
        DESTINATION ${config_folder} COMPONENT development)
