mirante_folder(OBJECT
  batches.cpp checks.cpp exact.cpp geometry.cpp globe.cpp index.cpp line_sight.cpp packing.cpp predicates.cpp
  scene.cpp slabs.cpp tree.cpp wedge_sight.cpp)
mirante_kernels(mirante_rays slabs_vector.cpp)
target_link_libraries(mirante_rays PRIVATE mirante_core)
if(GeographicLib_FOUND)
  target_sources(mirante_rays PRIVATE geodesic_sight.cpp sector_sight.cpp)
  target_compile_definitions(mirante_rays PRIVATE MIRANTE_GEOGRAPHICLIB)
  target_link_libraries(mirante_rays PRIVATE GeographicLib::GeographicLib)
endif()
