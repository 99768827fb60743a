cmake_minimum_required(VERSION 3.22)
project(loopsim VERSION 0.1.2 LANGUAGES CXX
        DESCRIPTION "A deterministic simulator of the JavaScript event loop")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(LOOPSIM_TESTS "Build the tests" ON)
option(LOOPSIM_WERROR "Treat warnings as errors" OFF)
option(LOOPSIM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${LOOPSIM_WERROR}>:-Werror>)
# Packing neighbouring fields into vectors makes the hot paths wait on their own stores.
add_compile_options($<$<CONFIG:Release>:-fno-tree-slp-vectorize>)
if(LOOPSIM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

include(GNUInstallDirs)
include(cmake/Embed.cmake)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(sim)
add_subdirectory(cli)
include(cmake/Manual.cmake)
include(cmake/Package.cmake)

if(LOOPSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
