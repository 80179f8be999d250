mirante_folder(OBJECT
  codes.cpp compare_all.cpp conquer.cpp equal_rows.cpp front_tree.cpp frontier.cpp grid.cpp handover.cpp
  kernels_plain.cpp keys.cpp leaves.cpp ordered.cpp pivots.cpp query.cpp ranking.cpp representatives.cpp rounds.cpp
  rows.cpp screen.cpp search.cpp skyline.cpp sweeps.cpp)
mirante_kernels(mirante_skyline kernels_vector.cpp)
target_link_libraries(mirante_skyline PRIVATE mirante_core)
