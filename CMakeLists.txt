cmake_minimum_required(VERSION 3.25)
project(gemmscope VERSION 0.1.0 LANGUAGES C CXX)

set(GEMMSCOPE_SANITIZERS "" CACHE STRING "Value for -fsanitize=, such as address,undefined")
option(GEMMSCOPE_THREAD_SANITIZER "Instrument the window and the driver with TSan" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)
include(CTest)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/Install.cmake)
include(cmake/Packages.cmake)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
