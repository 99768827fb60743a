file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(loopsim ${sources})
target_include_directories(loopsim PRIVATE .)
target_link_libraries(loopsim PRIVATE loopsim::sim CLI11::CLI11 fmt::fmt Threads::Threads)
set_source_files_properties(main.cpp PROPERTIES
                            COMPILE_DEFINITIONS LOOPSIM_VERSION="${PROJECT_VERSION}")
