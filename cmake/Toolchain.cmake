set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-sign-compare)
add_link_options(-fuse-ld=lld -Wl,--as-needed)

find_program(CCACHE ccache)
if(CCACHE)
  # ccache caches users of a precompiled header only with these two settings.
  set(CMAKE_CXX_COMPILER_LAUNCHER env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

if(GEMMSCOPE_SANITIZERS)
  add_compile_options(-fsanitize=${GEMMSCOPE_SANITIZERS} -fno-omit-frame-pointer
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GEMMSCOPE_SANITIZERS})
endif()
