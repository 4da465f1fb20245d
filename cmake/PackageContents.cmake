# CPack reads this once for each generator.
if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_COMPONENTS_ALL programs development)
else()
  set(CPACK_COMPONENTS_ALL runner)
endif()
