add_library(loopsim_engine_start OBJECT start.cpp)
target_include_directories(loopsim_engine_start PUBLIC "${PROJECT_SOURCE_DIR}/sim")
target_link_libraries(loopsim_engine_start PUBLIC PkgConfig::mozjs Threads::Threads)
# SpiderMonkey has no run-time type information, and its roots link locals into a list.
target_compile_options(loopsim_engine_start PUBLIC -fPIC -fvisibility=hidden -fno-sanitize=vptr
                       $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-pointer>)

# Most of the engine's start is parsing its own built-in functions, so the build does that once.
add_executable(loopsim_write_built_ins write_built_ins.cpp)
target_link_libraries(loopsim_write_built_ins PRIVATE loopsim_engine_start)
set_target_properties(loopsim_write_built_ins PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_command(OUTPUT built-ins.bin COMMAND loopsim_write_built_ins built-ins.bin
                   DEPENDS loopsim_write_built_ins)

add_library(loopsim_spidermonkey MODULE collection.cpp context.cpp natives.cpp realm.cpp
            stay_entered.cpp values.cpp watchdog.cpp "${CMAKE_CURRENT_BINARY_DIR}/built-ins.bin")
target_link_libraries(loopsim_spidermonkey PRIVATE loopsim_engine_start)
loopsim_embed(loopsim_spidermonkey compiled_built_ins "${CMAKE_CURRENT_BINARY_DIR}" built-ins.bin)
set_target_properties(loopsim_spidermonkey PROPERTIES PREFIX "" OUTPUT_NAME spidermonkey
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
