find_package(Qt6 REQUIRED COMPONENTS Widgets Svg)
find_library(QSCINTILLA qscintilla2_qt6 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(gs_ui STATIC ${sources})
target_include_directories(gs_ui PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gs_ui PUBLIC gs_driver Qt6::Widgets Qt6::Svg ${QSCINTILLA})
# The work is done in the core and in Qt; here -O2 would only lengthen the build.
target_compile_options(gs_ui PUBLIC -O1)
target_precompile_headers(gs_ui PRIVATE <pch/qt.h>)
set_target_properties(gs_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF
                                       OPTIMIZE_DEPENDENCIES ON)

if(GEMMSCOPE_THREAD_SANITIZER)
  target_compile_options(gs_ui PUBLIC -fsanitize=thread -gline-tables-only)
endif()

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB embedded CONFIGURE_DEPENDS ${resources}/examples/* ${resources}/icons/*
     ${resources}/window.qss)
qt_add_resources(gs_ui resources PREFIX / BASE ${resources} FILES ${embedded})

add_executable(gemmscope-gui ${PROJECT_SOURCE_DIR}/app/gui/main.cpp)
target_link_libraries(gemmscope-gui PRIVATE gs_ui)
target_precompile_headers(gemmscope-gui REUSE_FROM gs_ui)
target_compile_definitions(gemmscope-gui PRIVATE GEMMSCOPE_VERSION="${PROJECT_VERSION}")
