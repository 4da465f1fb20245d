# The target `package` writes two Debian packages and the runner's tarball to packages/.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageContents.cmake)
# Debian's tools want an address, and .invalid is reserved for one that reaches nobody.
set(CPACK_PACKAGE_CONTACT "The gemmscope maintainers <maintainers@gemmscope.invalid>"
    CACHE STRING "The packages' Maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler and workbench for GEMMs on GPU matrix units")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_ARCHIVE_RUNNER_FILE_NAME gemmscope-run-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})

set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME gemmscope)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION
    "Shows which GEMMs and convolutions get matrix instructions on AMD, NVIDIA and
Intel GPUs, and why; compiles, simulates and exports their kernels.")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps misses libLLVM, which it finds through a link, and what the window loads itself.
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS "libllvm${llvm}, fonts-dejavu-core, qt6-qpa-plugins")
# The first two hold ocloc and iga64.
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "intel-opencl-icd, libigc-tools, fonts-inter")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS "bash-completion, openssh-client")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libgemmscope-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
    "The headers and static libraries, for find_package(gemmscope).")
string(JOIN ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
       "gemmscope (= ${PROJECT_VERSION})" libfmt-dev nlohmann-json3-dev libzstd-dev zlib1g-dev
       libsqlite3-dev
       liblld-${llvm}-dev libmlir-${llvm}-dev lld-${llvm} llvm-${llvm}-dev mlir-${llvm}-tools)

include(CPack)
