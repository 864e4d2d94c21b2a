# A user's project: it finds an unpacked C package and links the scenario both ways.
cmake_minimum_required(VERSION 3.16)
project(scenario C)
find_package(navwise REQUIRED)

add_executable(with_shared ../scenario.c)
target_link_libraries(with_shared PRIVATE navwise::navwise)

add_executable(with_static ../scenario.c)
target_link_libraries(with_static PRIVATE navwise::static)
