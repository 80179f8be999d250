mirante_folder(OBJECT counting.cpp field.cpp leg.cpp listing.cpp overtakes.cpp places.cpp)
target_link_libraries(mirante_overtakes PRIVATE mirante_core)
