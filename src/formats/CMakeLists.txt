mirante_folder(STATIC
  contest.cpp
  choices/candidates.cpp choices/criteria.cpp choices/scores.cpp
  shapes/coordinates.cpp shapes/geojson.cpp shapes/ray_file.cpp shapes/shape_file.cpp shapes/shape_list.cpp
  shapes/survey.cpp shapes/wkt.cpp
  splits/clock.cpp splits/course_order.cpp splits/gpx.cpp splits/iof.cpp splits/passing_rows.cpp
  splits/recorded_race.cpp splits/rider_rows.cpp splits/route.cpp splits/splits.cpp splits/timed_table.cpp
  splits/times.cpp splits/track.cpp splits/xml_values.cpp)
target_link_libraries(mirante_formats PUBLIC mirante_table)
