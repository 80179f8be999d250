mirante_folder(OBJECT
  counting.cpp field.cpp leg.cpp listing.cpp overtakes.cpp pairs.cpp places.cpp side.cpp tallies.cpp)
mirante_kernels(mirante_overtakes pairs_vector.cpp)
target_link_libraries(mirante_overtakes PRIVATE mirante_core)
