find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
find_package(LLD REQUIRED CONFIG HINTS ${MLIR_DIR}/../lld)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

# One set of include folders for all, so that precompiled headers can be shared.
include_directories(${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR}/cmake)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${PROJECT_BINARY_DIR}/generated)
