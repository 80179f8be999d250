# The peers are linked here and nowhere else.
find_package(Boost CONFIG REQUIRED)
find_package(embree CONFIG REQUIRED)

add_executable(mirante_ray_bench rays/boost_peer.cpp rays/embree_peer.cpp rays/main.cpp)
set_target_properties(mirante_ray_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(mirante_ray_bench PRIVATE
  BOOST_ALLOW_DEPRECATED_HEADERS EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(mirante_ray_bench PRIVATE mirante embree Boost::headers)
mirante_compile_options(mirante_ray_bench)
