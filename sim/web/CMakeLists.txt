file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(loopsim_sim PRIVATE ${sources})

# Every task passes through all of these, so they are compiled as one and inlined into each other.
set_source_files_properties(arrivals.cpp event_loop.cpp queue_policy.cpp task_queues.cpp timers.cpp
                            waits.cpp TARGET_DIRECTORY loopsim_sim PROPERTIES UNITY_GROUP event_loop)
