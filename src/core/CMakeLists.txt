mirante_folder(OBJECT
  buffer.cpp pipeline.cpp sort.cpp vector_target.cpp work.cpp)
mirante_kernels(mirante_core)
target_compile_definitions(mirante_core PRIVATE MIRANTE_VERSION="${PROJECT_VERSION}")
