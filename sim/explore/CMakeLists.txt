find_package(Boost REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(loopsim_sim PRIVATE ${sources})
target_link_libraries(loopsim_sim PRIVATE $<BUILD_INTERFACE:Boost::headers>)

# Its loops over rows of bytes are left scalar at -O2.
set_source_files_properties(report/outline.cpp TARGET_DIRECTORY loopsim_sim
                            PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
