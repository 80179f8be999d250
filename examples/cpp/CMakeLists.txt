cmake_minimum_required(VERSION 3.25)
project(lookout LANGUAGES CXX)

find_package(mirante 0.1 REQUIRED)
add_executable(lookout lookout.cpp)
target_link_libraries(lookout PRIVATE mirante::mirante)
