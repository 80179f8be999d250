mirante_folder(STATIC
  groups.cpp labels.cpp text.cpp whole_table.cpp
  bytes/encoding.cpp bytes/gzip.cpp bytes/input.cpp bytes/output.cpp bytes/source.cpp bytes/spool.cpp bytes/zip.cpp
  cells/column.cpp cells/evidence.cpp cells/number.cpp cells/spelling.cpp cells/time.cpp cells/values.cpp
  cells/votes.cpp
  rows/batch.cpp rows/delimited.cpp rows/dialect.cpp rows/header.cpp rows/json.cpp rows/json_rows.cpp rows/layout.cpp
  rows/marks.cpp rows/rows.cpp rows/scan.cpp rows/sheet.cpp rows/table.cpp rows/workbook.cpp rows/xml.cpp
  writers/aligned.cpp writers/delimited.cpp writers/json.cpp writers/writer.cpp writers/xlsx.cpp)
mirante_kernels(mirante_table rows/marks_vector.cpp)
target_link_libraries(mirante_table PUBLIC mirante fmt::fmt pugixml::pugixml simdjson::simdjson
                                    PRIVATE ZLIB::ZLIB PkgConfig::table_libraries)
