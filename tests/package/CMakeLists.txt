if(GEMMSCOPE_SANITIZERS)
  set(link_flags -fsanitize=${GEMMSCOPE_SANITIZERS})
endif()
add_test(NAME package
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
                 -DCMAKE_EXE_LINKER_FLAGS=${link_flags})

# The test builds it as a project of its own; this target is for clang-tidy and editors.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(consumer PRIVATE gs_driver)
