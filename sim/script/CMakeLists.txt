file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(loopsim_sim PRIVATE ${sources})

# Every job passes through all of these, so they are compiled as one and inlined into each other.
set_source_files_properties(interpreter.cpp frames.cpp promises.cpp activation.cpp
                            TARGET_DIRECTORY loopsim_sim PROPERTIES UNITY_GROUP interpreter)
